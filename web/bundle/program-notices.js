// Prints the licence notices of the `friction` program: node program-notices.js TARGET

import { crates, notices } from "./notices.js";

const [target] = process.argv.slice(2);
if (!target) throw new Error("Name the target that the program was built for");
process.stdout.write(notices(crates("Cargo.toml", target)));
