// What the bundler fills in.

declare const WORKER_SOURCE: string;

/** The project's own docs, as HTML. */
declare const HELP_PAGES: { name: string; title: string; html: string }[];
