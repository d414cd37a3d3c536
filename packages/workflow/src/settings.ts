import { z } from 'zod'
import type { Authority } from './authority.js'
import { callback, parse, positive } from './input.js'
import type { ObjectStore } from './material/object-store.js'
import { configuredProvider, type Provider } from './providers/pin.js'
import type { EffectReceipt, ReceiptSource } from './receipts.js'
import { type RateCard, rateCard, type UsageReceipt } from './usage/pricing.js'

export const HOUR_MS = 3_600_000
export const DAY_MS = 24 * HOUR_MS

export interface WorkflowsOptions<Actor> {
  /** Asked before a write, again just before its commit, and before anything is disclosed. */
  authority: Authority<Actor>
  /** The providers that this process serves. New workflows pin the first. Default `[{ providerId: 'journal' }]`. */
  providers?: readonly Provider[] | undefined
  /** Where material's bytes go. */
  objects?: ObjectStore | undefined
  /**
   * How long material is kept after its write or its latest entry in `references`. A message that only mentions it
   * extends nothing. Default 365.
   */
  retentionDays?: number | undefined
  /** Default 1 MiB. */
  maxMaterialBytes?: number | undefined
  /** Fetches a usage receipt from a source that you trust. */
  usageReceipts?: ReceiptSource<UsageReceipt> | undefined
  /** A workflow pins the first card of a meter when it first uses that meter. */
  rateCards?: readonly RateCard[] | undefined
  /** Fetches the receipt of a project's fact. */
  effectReceipts?: ReceiptSource<EffectReceipt> | undefined
  /** Epoch milliseconds. It decides when things expire; fences keep writes safe whatever it says. */
  clock?: (() => number) | undefined
  /** How long a call waits for the authority, a receipt or an object, and keeps trying against other writers. Default 30,000. */
  timeoutMs?: number | undefined
}

const objects = z.custom<ObjectStore>(
  (store: any) => ['put', 'get', 'delete'].every((method) => typeof store?.[method] === 'function'),
  'Pass an object store, such as directoryObjects(path)',
)

const options = z.strictObject({
  authority: callback<Authority<any>>(),
  providers: z
    .array(configuredProvider)
    .min(1)
    .prefault([{ providerId: 'journal' }]),
  objects: objects.optional(),
  retentionDays: positive.max(3650).default(365),
  maxMaterialBytes: positive.default(2 ** 20),
  usageReceipts: callback<ReceiptSource<UsageReceipt>>().optional(),
  rateCards: z.array(rateCard).default([]),
  effectReceipts: callback<ReceiptSource<EffectReceipt>>().optional(),
  clock: callback<() => number>().default(() => Date.now),
  timeoutMs: positive.max(DAY_MS).default(30_000),
})

export type Settings = z.output<typeof options>

export function settingsOf<Actor>(given: WorkflowsOptions<Actor>): Settings {
  return parse(options, given, 'the options of Workflows')
}
