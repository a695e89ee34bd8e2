const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Makes a value safe in XML or HTML. Control characters, which XML forbids, become spaces. */
export function escaped(value: unknown): string {
  return String(value)
    .replace(/[&<>"]/g, (mark) => ENTITIES[mark])
    .replace(/(?![\t\n\r])\p{Cc}/gu, ' ');
}

/** Restores "&" last, so that "&amp;lt;" gives "&lt;" and not "<". */
export function unescaped(html: string): string {
  return Object.entries(ENTITIES).reduceRight((text, [mark, entity]) => text.replaceAll(entity, mark), html.trim());
}
