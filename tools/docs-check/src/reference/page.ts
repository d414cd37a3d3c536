import { slug } from 'github-slugger'
import type { Comment } from './comment.js'
import type { Call, Export, Field } from './exports.js'

/** An entry point of a package. */
export interface Module {
  /** What a program imports. */
  specifier: string
  file: string
  comment: Comment
  exports: Export[]
}

/** What a reader looks for first. The rest keeps the alphabet's order. */
const FIRST = ['Journal', 'Thread', 'Session', 'Workflows', 'Workflow', 'textMessage', 'startRun', 'Run', 'transcript']

const code = (text: string) => `\`${text}\``
const fenced = (flags: string, text: string) => `\`\`\`${flags}\n${text}\n\`\`\``
const row = (cells: string[]) =>
  `| ${cells.map((cell) => cell.replace(/\s+/g, ' ').replaceAll('|', '\\|')).join(' | ')} |`
const table = (head: string[], rows: string[][]) =>
  rows.length === 0 ? '' : [head, head.map(() => '---'), ...rows].map(row).join('\n')
const fieldTable = (title: string, fields: Field[]) =>
  table(
    [title, 'Type', 'Meaning'],
    fields.map(({ name, type, text }) => [code(name), code(type), text]),
  )
const carried = ({ name, text }: Field) => (text ? `<br>${code(name)}: ${text}` : `<br>It carries ${code(name)}.`)
const examplesOf = ({ examples }: Comment) => examples.map((one) => fenced(one.runs ? 'ts' : 'ts no-run', one.code))

/** A method is named with its class, as `thread.append`. */
export function titleOf(owner: Export, { name }: Call): string {
  if (owner.kind !== 'class' || name.startsWith('new ')) return name
  return `${owner.name[0]!.toLowerCase()}${owner.name.slice(1)}.${name}`
}

/** Writes one module's page. */
export class Page {
  readonly #module: Module
  /** The page that explains each error code. */
  readonly #errorPages: ReadonlyMap<string, string>
  /** The call under which each table of fields stands, so that it stands once. */
  readonly #shown = new Map<string, string>()

  constructor(module: Module, errorPages: ReadonlyMap<string, string>) {
    this.#module = module
    this.#errorPages = errorPages
  }

  render(): string {
    const { specifier, comment, exports } = this.#module
    const rank = ({ name }: Export) => (FIRST.includes(name) ? FIRST.indexOf(name) : FIRST.length)
    const sorted = exports.toSorted((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, 'en'))
    const main = sorted.filter(({ kind }) => kind !== 'type' && kind !== 'error')
    const errors = sorted
      .filter((one) => one.kind === 'error')
      .sort((a, b) => (a.code ?? '').localeCompare(b.code ?? '', 'en'))
    const types = sorted.filter(({ kind }) => kind === 'type')
    const titles = [...main.map(({ name }) => name), errors.length > 0 && 'Errors', types.length > 0 && 'Types']
    const parts = [
      '<!-- `npm run docs` writes this page from the doc comments. Edit those. -->',
      `# ${specifier}`,
      comment.text,
      titles.flatMap((title) => (title ? `[${title}](#${slug(title)})` : [])).join(' · '),
      ...comment.examples.flatMap((one) => [
        'Each example on this page begins with these lines.',
        fenced('ts setup', one.code),
      ]),
      ...main.flatMap((one) => this.#section('##', one)),
      errors.length > 0 ? '## Errors' : '',
      table(
        ['`code`', 'Class', 'Meaning'],
        errors.map((error) => [
          error.code ? code(error.code) : 'Several',
          code(error.name),
          [error.comment.text, ...error.fields.map(carried)].join(' '),
        ]),
      ),
      types.length > 0 ? '## Types' : '',
      ...types.flatMap((one) => this.#section('###', one)),
    ]
    return `${parts.filter(Boolean).join('\n\n')}\n`
  }

  #section(level: string, one: Export): string[] {
    const heading = `${level} ${one.name}`
    if (one.kind === 'function') return [heading, ...one.calls.flatMap((call) => this.#call(one.name, call))]
    if (one.kind === 'class') {
      const calls = one.calls.flatMap((call) => [`### ${titleOf(one, call)}`, ...this.#call(titleOf(one, call), call)])
      return [heading, one.comment.text, fieldTable('Property', one.fields), ...examplesOf(one.comment), ...calls]
    }
    const definition = 'definition' in one && one.definition ? fenced('ts signature', one.definition) : ''
    return [
      heading,
      definition,
      one.comment.text,
      this.#fields('Field', one.fields, one.name),
      ...examplesOf(one.comment),
    ]
  }

  #call(title: string, { signature, comment, parameters }: Call): string[] {
    const explained = parameters.filter(({ fields }) => fields.some(({ text }) => text))
    return [
      fenced('ts signature', signature),
      comment.text,
      ...explained.map(({ name, fields }) => this.#fields(`In ${code(name)}`, fields, title, code(name))),
      ...examplesOf(comment),
      this.#errors(comment),
    ]
  }

  #fields(head: string, fields: Field[], title: string, subject = 'It'): string {
    if (fields.length < 4) return fieldTable(head, fields)
    const key = JSON.stringify(fields)
    const first = this.#shown.get(key)
    if (first) return `${subject} has the fields that are listed under [${first}](#${slug(first)}).`
    this.#shown.set(key, title)
    return fieldTable(head, fields)
  }

  #errors({ throws, examples }: Comment): string {
    // Silence means that there are none only in a comment that is complete.
    if (throws.length === 0) return examples.length > 0 ? 'It has no [errors](../api.md#errors) of its own.' : ''
    const linked = throws.map((line) =>
      line.replace(/`([A-Z_]{5,})`/g, (text, name: string) => {
        const page = this.#errorPages.get(name)
        if (!page) throw new Error(`${this.#module.specifier} names the error code ${name}, which no package has.`)
        return `[${text}](${page === this.#module.file ? '' : page}#errors)`
      }),
    )
    return `It fails with:\n\n${linked.map((line) => `- ${line}`).join('\n')}`
  }
}
