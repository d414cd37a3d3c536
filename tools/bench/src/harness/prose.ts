import { readdirSync, readFileSync } from 'node:fs'

const DOCS = new URL('../../../../docs/', import.meta.url)

/** Gives the prose of this project's manual, so many tokens at a time. A token has about four characters. */
export function prose(): (count: number) => string[] {
  const tokens = readdirSync(DOCS)
    .filter((name) => name.endsWith('.md'))
    .map((name) => readFileSync(new URL(name, DOCS), 'utf8').replaceAll(/```.*?```/gs, ''))
    .flatMap((page) => page.split('\n').filter((line) => /^[A-Za-z]/.test(line)))
    .flatMap((line) => ` ${line.replaceAll(/[`*"\\]|\]\(.*?\)|\[/g, '')}`.match(/ ?[A-Za-z]{1,6}| ?[^A-Za-z ]/g) ?? [])
  let taken = 0
  return (count) => Array.from({ length: count }, () => tokens[taken++ % tokens.length]!)
}
