import type { Node } from 'typescript/ast'

/** A doc comment. Its text is Markdown. */
export interface Comment {
  text: string
  throws: string[]
  /** Each is code. `runs` is false after `@example no-run`. */
  examples: { code: string; runs: boolean }[]
  isInternal: boolean
}

/** Takes a comment with its delimiters. */
export function parseComment(source = ''): Comment {
  const body = source
    .replace(/^\/\*\*\s*|\s*\*\/$/g, '')
    .replace(/^[ \t]*\*( |$)/gm, '')
    .trim()
  const [text = '', ...tags] = `\n${body}`.split(/\n(?=@\w)/)
  const tagged = (name: string) => tags.filter((tag) => tag.startsWith(name)).map((tag) => tag.slice(name.length))
  return {
    text: text.trim(),
    throws: tagged('@throws').map((tag) => tag.trim().replace(/\s+/g, ' ')),
    examples: tagged('@example').map((tag) => ({
      code: tag.replace(/^ no-run/, '').trim(),
      runs: !tag.startsWith(' no-run'),
    })),
    isInternal: tagged('@internal').length > 0,
  }
}

export function commentOf(node: Node | undefined): Comment {
  return parseComment(node?.jsDoc?.at(-1)?.getText())
}
