import { InvalidArgumentError } from '@journal/core'
import { MAX_DELAY_MS } from '@journal/core/layer'

export function checkDelay(ms: number, name: string): void {
  if (typeof ms === 'number' && ms > 0 && ms <= MAX_DELAY_MS) return
  throw new InvalidArgumentError(`${name} must be a positive number of milliseconds, up to ${MAX_DELAY_MS}.`)
}
