import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { WorkflowError } from './errors.js'
import { id, positive } from './input.js'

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

export type Provider = z.input<typeof provider>
export type ProviderPin = z.output<typeof provider>

export function assertServed(pin: ProviderPin, providers: readonly ProviderPin[], needed?: Capability): void {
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
