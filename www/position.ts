/** Where a line and a column, counted from 1, are in a text. The engine counts characters, and JavaScript UTF-16 units. */
export function offsetIn(text: string, line = 1, column = 1): number {
  const lines = text.split('\n').slice(0, Math.max(line, 1));
  const charactersBefore = [...(lines.pop() ?? '')].slice(0, Math.max(column - 1, 0));
  return [...lines, charactersBefore.join('')].join('\n').length;
}
