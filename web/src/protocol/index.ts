// All that passes between the page and the engine.

export type * from "./forms";
export type * from "./messages";
export type * from "./studies";
export type * from "./text";
