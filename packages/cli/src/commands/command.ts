import { type NamedKey, namedKey } from '../keys.js'
import type { Location } from '../stores/location.js'
import type { Terminal } from '../terminal/terminal.js'

export interface Option {
  /** The name of its value in the help. A flag has none. */
  readonly value?: string
  readonly short?: string
  readonly repeats?: boolean
  readonly help: string
}

export interface Invocation {
  /** The first argument. */
  readonly location: Location
  /** The arguments after it. */
  readonly args: readonly string[]
  /** The names given with `--namespace`, outermost first. */
  readonly namespaces: readonly string[]
  readonly terminal: Terminal
  readonly flag: (name: string) => boolean
  /** Fails unless the person says yes, or has passed `--yes`. */
  readonly confirm: (question: string) => Promise<void>
  readonly value: (name: string) => string | undefined
  readonly values: (name: string) => string[] | undefined
  /** In milliseconds. The option is required. */
  readonly duration: (name: string) => number
  readonly integer: (name: string, max?: number) => number | undefined
}

export interface Command {
  readonly name: string
  /** Such as `STORE [SESSION]`. It also decides how many arguments are taken. */
  readonly usage: string
  readonly summary: string
  readonly details: string
  readonly options?: Readonly<Record<string, Option>>
  readonly example: string
  /** May resolve with an exit code. */
  run(invocation: Invocation): Promise<number | void>
}

export const YES: Option = { short: 'y', help: 'Do not ask first' }
export const SERVER_ONLY: Option = {
  help: 'Include what is serverOnly, such as system prompts and the sessions of agent SDKs',
}

export function threadKey({ namespaces, args: [sessionId, threadId] }: Invocation): NamedKey {
  return namedKey(namespaces, sessionId!, threadId!)
}
