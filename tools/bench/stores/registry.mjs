import { z } from 'zod'

const base = { n: z.number().int(), runId: z.string(), messageId: z.string() }

export const REGISTRY = {
  TEXT_DELTA: z.object({ ...base, partIndex: z.number().int(), timestamp: z.number(), text: z.string() }),
  TOOL_RESULT: z.object({ ...base, toolName: z.string(), output: z.string() }),
}
