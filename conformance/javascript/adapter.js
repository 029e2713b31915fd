// The adapter's loop: one JSON request on each line in, one answer on each line out.
import { createInterface } from "node:readline";
import { operations } from "./operations.js";

function answer({ id, op, input }) {
  if (!Object.hasOwn(operations, op)) return { id, error: `there is no operation ${op}` };
  try {
    return { id, output: operations[op](input) };
  } catch (error) {
    return { id, error: error.message };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(answer(JSON.parse(line))));
}
