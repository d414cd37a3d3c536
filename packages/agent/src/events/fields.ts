import * as z from 'zod'

export const id = z.string().min(1)
/** Any JSON: the journal has refused what is not. */
export const json = z.unknown()
export const record = z.record(z.string(), json)

/** Every event may carry `metadata` for anyone, and `serverOnly` for what no browser may see. */
export function event<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.object({ metadata: record.optional(), serverOnly: record.optional() }).extend(shape)
}
