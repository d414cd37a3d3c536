import { isDeepStrictEqual } from 'node:util'
import type { Journal, JsonObject } from '@journal/core'
import { z } from 'zod'
import { WorkflowError } from '../errors.js'
import { id, positive } from '../input.js'

const CAPABILITIES = ['append', 'fork', 'material', 'messages', 'replay', 'subscribe', 'usage'] as const

export type Capability = (typeof CAPABILITIES)[number]

export const provider = z.strictObject({
  providerId: id,
  adapterVersion: id.default('1'),
  optionsSchemaVersion: positive.default(1),
  optionsRevision: positive.default(1),
  resourceId: id.default('default'),
  resourceGeneration: positive.default(1),
  capabilities: z
    .array(z.enum(CAPABILITIES))
    .default([...CAPABILITIES])
    .transform((names) => [...new Set(names)].sort()),
})

/** Read-only history, as `RecordsProvider` of `@journal/agentsessions` gives it. */
export interface Records {
  replay(options: { after?: string | undefined; limit: number }): {
    events: { eventId: string; sessionId: string; occurredAt: string; payload: { kind: string }; record: JsonObject }[]
    cursor: string
    hasMore: boolean
  }
}

const having = <Type>(method: string, advice: string) =>
  z.custom<Type>((value: any) => typeof value?.[method] === 'function', advice).optional()

/** A provider as it is configured: its pin, and where its workflows are. */
export const configuredProvider = provider
  .extend({
    journal: having<Journal<any>>('namespace', 'Pass a Journal'),
    records: having<Records>('replay', 'Pass a RecordsProvider'),
  })
  .refine(({ journal, records }) => !(journal && records), 'Give it a journal or records, not both')
  .transform(({ journal, records, ...pin }) => {
    if (records) pin.capabilities = pin.capabilities.filter((name) => name === 'replay' || name === 'subscribe')
    return { pin, journal, records }
  })

/**
 * Where workflows are kept, and what can be done with them. All capabilities are on by default. A workflow pins every
 * field but `journal` and `records`.
 *
 * Once any provider has one of those two, each call reads its pin in the home journal first. If the provider's journal
 * lacks the workflow, or its records are other ones, calls fail with `PROVIDER_CHANGED`. A workflow with no pin at home
 * is looked for in the providers' journals before a new one starts.
 *
 * With `journal`, the workflows and their material's inventory are kept there. With `records`, they are read from a
 * `RecordsProvider` and cannot be written. Each session is then a participant, and each record an `ACTIVITY` with the
 * whole record as its `privateData`. Pin it by joining as one of its sessions.
 * @example
 * const providers = [{ providerId: 'large', journal: new Journal(memoryStore()) }, { providerId: 'journal' }]
 * const routed = new Workflows(journal, { authority: ({ actor }) => actor === 'app', providers })
 * await routed.workflow({ projectId: 'shop', workflowId: 'release-8', actor: 'app' }).join('coder')
 */
export type Provider = z.input<typeof configuredProvider>
export type ProviderPin = z.output<typeof provider>

export function assertServed(pin: ProviderPin, served: readonly { pin: ProviderPin }[], needed?: Capability): void {
  const providers = served.map((one) => one.pin)
  if (!providers.some((one) => isDeepStrictEqual(one, pin))) {
    const advice = 'Add it to providers, exactly as it was pinned.'
    throw providers.some(({ providerId }) => providerId === pin.providerId)
      ? new WorkflowError('PROVIDER_CHANGED', `The workflow's provider has changed since it was pinned. ${advice}`)
      : new WorkflowError('PROVIDER_MISSING', `The workflow's provider is not configured. ${advice}`)
  }
  if (needed && !pin.capabilities.includes(needed)) {
    throw new WorkflowError(
      'CAPABILITY_MISSING',
      `The pinned provider lacks "${needed}". Start a workflow that has it.`,
    )
  }
}
