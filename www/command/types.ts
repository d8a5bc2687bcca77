/**
 * What the command asks of Node. `src/cli/system/node.rs` calls these, and `native.rs` beside it says what each does.
 * They fail by throwing Node's own errors, and every path that they give has `/` between its parts.
 */

/** Standard output, or standard error. */
export type Stream = 1 | 2;

export interface System {
  words(): string[];
  variable(name: string): string | undefined;
  withSlashes(path: string): string;
  builtInLessons(): Record<string, string>;
  ownSite(): string;

  readInput(): Uint8Array;
  write(stream: Stream, bytes: Uint8Array): void;
  errorsGoToTerminal(): boolean;

  find(path: string): Found;
  read(path: string): Uint8Array;
  namesIn(folder: string): string[];
  followLink(path: string): string;
  fullPath(path: string): string;
  isSame(one: string, other: string): boolean;

  createFolder(folder: string): void;
  createFile(path: string): void;
  writeTemporary(folder: string, content: Uint8Array, model: string): string;
  rename(from: string, to: string): void;
  remove(file: string): void;

  /** Unless it is to wait, it throws EAGAIN while another process has the file. */
  lock(path: string, shouldWait: boolean): Lock;
}

export interface Found {
  isFile: boolean;
  isFolder: boolean;
  isReadOnly: boolean;
  size: number;
}

export interface Lock {
  isAt(path: string): boolean;
  read(): Uint8Array;
  release(): void;
}

/** What the command's thread asks the main one to show on a terminal. */
export interface TerminalText {
  stream: Stream;
  text: string;
}
