/** Runs the command from start to end. An error that it throws ends the process with the status 1, as a native panic does. */

import { readFileSync } from 'node:fs';
import { initSync, runCommand, takePanic } from '../../build/engine/engine.js';
import { nodeSystem } from './system.js';

const packageFolder = new URL('../', import.meta.url);
initSync({ module: readFileSync(new URL('site/engine_bg.wasm', packageFolder)) });

try {
  process.exitCode = runCommand(nodeSystem(packageFolder));
} catch (thrown) {
  // A panic is a trap that says only "unreachable".
  throw new Error(takePanic() ?? String(thrown), { cause: thrown });
}
