const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|\{\s*\}|\[\s*\]|[{}[\],:]|\s+/g;

/** Lays out valid JSON, and changes no digit of it. An empty `step` leaves no white space. */
export function indentJson(json: string, step = '  '): string {
  let depth = 0;
  const newLine = (): string => step && `\n${step.repeat(depth)}`;
  return json.replace(TOKEN, (token) => {
    if (token === '{' || token === '[') depth++;
    else if (token === '}' || token === ']') {
      depth--;
      return newLine() + token;
    } else if (token === ':') return step ? ': ' : ':';
    else if (token !== ',') return token.startsWith('"') ? token : token.replace(/\s/g, '');
    return token + newLine();
  });
}
