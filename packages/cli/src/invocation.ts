import { parseArgs } from 'node:util'
import type { Command, Invocation } from './commands/command.js'
import { Failure } from './failure.js'
import { optionsOf } from './help.js'
import { locate } from './stores/location.js'
import type { Terminal } from './terminal/terminal.js'

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 }

export function parseInvocation(command: Command, argv: string[], terminal: Terminal): Invocation {
  const misuse = (problem: string) => new Failure('USAGE', `${problem} See "journal ${command.name} --help".`)
  const { values, positionals } = parse(command, argv, misuse)
  const words = command.usage.split(' ')
  const required = words.filter((word) => !word.startsWith('['))
  if (positionals.length < required.length || positionals.length > words.length) {
    throw misuse(`The command is: journal ${command.name} ${command.usage}.`)
  }
  const namespaces = (values.namespace ?? []) as string[]
  const ids = positionals.filter((_, index) => /SESSION|THREAD/.test(words[index]!))
  // An unset shell variable gives an empty name, which to maintenance means the default namespace or a session's record.
  if ([...namespaces, ...ids].some((name) => !/^\P{Cc}+$/u.test(name))) {
    throw misuse('A session, thread or namespace needs a name, with no control character.')
  }
  const value = (name: string) => values[name] as string | undefined
  return {
    location: locate(positionals[0]!),
    args: positionals.slice(1),
    namespaces,
    terminal,
    flag: (name) => values[name] === true,
    confirm: async (question) => (values.yes ? undefined : terminal.confirm(question)),
    value,
    values: (name) => values[name] as string[] | undefined,
    duration(name) {
      const [, number, unit = ''] = /^(\d{1,6})([smhd])$/.exec(value(name) ?? '') ?? []
      if (number !== undefined) return Number(number) * UNIT_MS[unit]!
      throw misuse(`Pass --${name} with a whole number and a unit, such as 30d, 12h, 5m or 0s.`)
    },
    integer(name, max = Number.MAX_SAFE_INTEGER) {
      const text = value(name)
      if (text === undefined) return undefined
      if (/^\d+$/.test(text) && Number(text) <= max) return Number(text)
      throw misuse(`--${name} takes a whole number from 0 to ${max}.`)
    },
  }
}

function parse(command: Command, args: string[], misuse: (problem: string) => Failure) {
  const options = Object.entries(optionsOf(command)).map(([name, { value, short, repeats = false }]) => {
    const option = {
      type: value ? 'string' : 'boolean',
      multiple: repeats,
      ...(short && { short }),
    } as const
    return [name, option] as const
  })
  // Claude's project keys start with a dash. Such a word is a value, unless it could be an option.
  const shorts = options.map(([, { short }]) => `-${short}`)
  const takesValue = (word = '') => options.some(([name, { type }]) => type === 'string' && word === `--${name}`)
  const words: string[] = []
  for (const word of args) {
    const isValue = /^-[^-]/.test(word) && !shorts.includes(word) && takesValue(words.at(-1)) && !words.includes('--')
    words.push(isValue ? `${words.pop()}=${word}` : word)
  }
  try {
    return parseArgs({ args: words, options: Object.fromEntries(options), allowPositionals: true })
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    const problem = `${message.split(/\.\s/)[0]!.replace(/\.$/, '')}.`
    if (code === 'ERR_PARSE_ARGS_UNKNOWN_OPTION')
      throw misuse(`${problem} A name that starts with a dash goes after "--".`)
    throw misuse(
      problem.includes('ambiguous') ? `${problem} Write a value that starts with a dash as --option=VALUE.` : problem,
    )
  }
}
