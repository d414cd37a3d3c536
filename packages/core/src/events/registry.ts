import type { StandardSchemaV1 } from '@standard-schema/spec'
import { InvalidArgumentError } from '../errors.js'
import { DEFAULT_VERSION } from '../format/envelope.js'
import type { Awaitable } from '../store/session-store.js'
import { checkFunction } from '../values/arguments.js'
import type { AnyEvent, DescriptorEvent } from '../values/event-types.js'
import { checkId } from '../values/ids.js'
import { cloneJson, isPlainObject, JsonCopier, pathStep } from '../values/json.js'

export interface VersionedEvent {
  schema: StandardSchemaV1
  /** Numbers with dots, such as `"2.1"`. Default `"1.0"`. */
  version?: string
  /** Turns an event of an older version into the current shape: synchronously, as plain JSON and with no envelope. */
  upcast?: (event: AnyEvent, version: string) => object
}

/** Maps each event type to its schema. A schema sees the event without its envelope. */
export type EventRegistry = Record<string, StandardSchemaV1 | VersionedEvent>

type InputOf<Definition> = Definition extends StandardSchemaV1
  ? StandardSchemaV1.InferInput<Definition>
  : Definition extends VersionedEvent
    ? StandardSchemaV1.InferInput<Definition['schema']>
    : never

/** The union of a registry's events. */
export type EventOf<Registry extends EventRegistry> = string extends keyof Registry
  ? AnyEvent
  :
      | { [Type in keyof Registry & string]: { type: Type } & InputOf<Registry[Type]> }[keyof Registry & string]
      | (Omit<DescriptorEvent, 'type'> & { type: Exclude<DescriptorEvent['type'], keyof Registry> })

const UPCAST_BOUNDS = { maxBytes: 2 ** 30, maxDepth: 1000 }

export function isDescriptorType(type: string): boolean {
  return type === 'THREAD_CREATED' || type === 'THREAD_UPDATED'
}

/** An event in its current version. */
interface Accepted {
  payload: AnyEvent
  version: string
}

export class Rejected {
  readonly kind: 'unknown' | 'invalid'
  readonly problem: string
  /** Relative to the event. */
  readonly path: string
  readonly options: ErrorOptions | undefined

  constructor(kind: Rejected['kind'], problem: string, path = '', options?: ErrorOptions) {
    this.kind = kind
    this.problem = problem
    this.path = path
    this.options = options
  }
}

/** `undefined` means that the event is fine as it stands. */
export type Verdict = Accepted | Rejected | undefined

type Definition = VersionedEvent & { version: string; overrides?: boolean }

export class Registry {
  static readonly ANY = new Registry(new Map(), true)
  readonly #definitions: ReadonlyMap<string, Definition>
  readonly #acceptsAnyType: boolean
  /** A layer adds its events at every call. With one registry for them all, its observers also share their decoding. */
  readonly #extended = new WeakMap<EventRegistry, Registry>()

  private constructor(definitions: ReadonlyMap<string, Definition>, acceptsAnyType: boolean) {
    this.#definitions = definitions
    this.#acceptsAnyType = acceptsAnyType
  }

  static of(events: EventRegistry | undefined): Registry {
    return events === undefined ? Registry.ANY : new Registry(new Map(), false).with(events)
  }

  with(events: EventRegistry): Registry {
    if (!isPlainObject(events)) throw new InvalidArgumentError('events must be an object of schemas by event type.')
    const known = this.#extended.get(events)
    if (known) return known
    const definitions = new Map(this.#definitions)
    for (const [type, given] of Object.entries(events)) {
      const [former, definition] = [definitions.get(type), checkDefinition(type, given)]
      definition.overrides = former !== undefined && (former.overrides || former.schema !== definition.schema)
      definitions.set(type, definition)
    }
    const extended = new Registry(definitions, this.#acceptsAnyType)
    if (Object.isFrozen(events)) for (const each of [this, extended]) each.#extended.set(events, extended)
    return extended
  }

  /** The same, but a type that it does not know is passed as it is. */
  acceptingAny(): Registry {
    return new Registry(this.#definitions, true)
  }

  hasSchema(type: string): boolean {
    return this.#definitions.has(type)
  }

  /** Whether the type's schema took the place of another, which the application may still read it with. */
  overrides(type: string): boolean {
    return this.#definitions.get(type)?.overrides === true
  }

  currentVersion(type: string): string {
    return this.#definitions.get(type)?.version ?? DEFAULT_VERSION
  }

  /** How events of a type are read: the version that they are checked as, with `^` if older ones are upcast to it. */
  readingOf(type: string): string {
    const definition = this.#definitions.get(type)
    return definition ? definition.version + (definition.upcast ? '^' : '') : ''
  }

  /** Whether events that were read in that way would come out the same here. A version stands for its schema. */
  accepts(type: string, reading: string): boolean {
    const own = this.readingOf(type)
    if (own !== '') return own === reading || own === `${reading}^`
    return (this.#acceptsAnyType || isDescriptorType(type)) && !reading.endsWith('^')
  }

  /** Upcasts and validates, the same way for writing and reading. It neither throws nor rejects. */
  check(payload: AnyEvent, version: string): Awaitable<Verdict> {
    const definition = this.#definitions.get(payload.type)
    if (!definition) {
      if (this.#acceptsAnyType || isDescriptorType(payload.type)) return undefined
      return new Rejected('unknown', `the type ${JSON.stringify(payload.type)} is not registered. Add it to events.`)
    }
    try {
      const order = version === definition.version ? 0 : compareVersions(version, definition.version)
      if (order === 0) return validate(definition, payload, undefined)
      if (order < 0 && definition.upcast) {
        // Checked and copied like an event, so that it is JSON, and shares nothing with the next result.
        const fields = new JsonCopier(UPCAST_BOUNDS).copy(
          definition.upcast(cloneJson(payload), version),
          () => 'upcast()',
        )
        const upcast = { ...fields, type: payload.type }
        return validate(definition, upcast, { payload: upcast, version: definition.version })
      }
      const versions = `${JSON.stringify(version)}, and the registry has "${definition.version}"`
      return new Rejected(
        'unknown',
        `its version is ${versions}. ${order < 0 ? 'Add an upcast.' : 'Update the registry.'}`,
      )
    } catch (cause) {
      return threw(cause)
    }
  }
}

function validate({ schema }: Definition, payload: AnyEvent, accepted: Accepted | undefined): Awaitable<Verdict> {
  const result = schema['~standard'].validate(payload)
  if (!('then' in result)) return rejection(result) ?? accepted
  return Promise.resolve(result)
    .then((settled) => rejection(settled) ?? accepted)
    .catch(threw)
}

function rejection({ issues }: StandardSchemaV1.Result<unknown>): Rejected | undefined {
  if (!issues) return undefined
  const steps = Array.from(issues[0]?.path ?? [], (step) => pathStep(typeof step === 'object' ? step.key : step))
  return new Rejected('invalid', `it does not match its schema (${issues[0]?.message}).`, steps.join(''))
}

function threw(cause: unknown): Rejected {
  return new Rejected('invalid', 'its schema or upcast failed; see the cause.', '', { cause })
}

/** NaN if either is not numbers with dots. */
function compareVersions(a: string, b: string): number {
  const left = a.split('.')
  const right = b.split('.')
  for (let index = 0; index < Math.max(left.length, right.length); index++) {
    const difference = Number(left[index] ?? 0) - Number(right[index] ?? 0)
    if (difference !== 0) return difference
  }
  return 0
}

function checkDefinition(type: string, given: StandardSchemaV1 | VersionedEvent): Definition {
  const definition = isSchema(given) ? { schema: given } : given
  const name = `events${pathStep(type)}`
  if (!isSchema(definition?.schema)) {
    throw new InvalidArgumentError(`${name} must be a Standard Schema, or { schema, version, upcast }.`)
  }
  const version = checkId(definition.version ?? DEFAULT_VERSION, `${name}.version`)
  if (definition.upcast !== undefined) {
    checkFunction(definition.upcast, `${name}.upcast`)
    if (Number.isNaN(compareVersions(version, version))) {
      throw new InvalidArgumentError(`${name}.version must be numbers with dots, such as "2.0", to tell what is older.`)
    }
  }
  return { ...definition, version }
}

function isSchema(value: unknown): value is StandardSchemaV1 {
  // Some libraries build that field when it is first read, which a load should not pay for every type.
  return '~standard' in Object(value)
}
