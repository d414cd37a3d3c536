import { InvalidArgumentError } from '@journal/core'
import { within } from '@journal/core/layer'
import { z } from 'zod'
import { silent } from './deadline.js'
import { WorkflowError } from './errors.js'
import type { ReceiptSource } from './settings.js'

/** A caller names a receipt and never supplies it. It is fetched, and must say that it is the one that was meant. */
export async function verifiedReceipt<Schema extends z.ZodObject>(
  source: ReceiptSource<unknown> | undefined,
  schema: Schema,
  expected: { receiptId: string } & Partial<z.output<Schema>>,
  timeoutMs: number,
): Promise<z.output<Schema>> {
  if (!source) throw new InvalidArgumentError('Pass Workflows usageReceipts for usage, and effectReceipts for facts.')
  const invalid = (problem: string) =>
    new WorkflowError('INVALID_RECEIPT', `Check the receipt's id and source: ${problem}`)
  const found = await within(timeoutMs, source(expected.receiptId), silent('The source of receipts'))
  if (found === undefined) throw invalid('there is no such receipt.')
  const { data, error } = schema.safeParse(found)
  if (error) throw invalid(`it is malformed.\n${z.prettifyError(error)}`)
  for (const [field, value] of Object.entries(expected))
    if (data[field] !== value) throw invalid(`it has another ${field}.`)
  return data
}
