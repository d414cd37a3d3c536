import { InvalidArgumentError } from '@journal/core'

/** The longest delay that timers take. */
const MAX = 2 ** 31 - 1

export function checkPositive(value: number, name: string): number {
  if (Number.isInteger(value) && value >= 1 && value <= MAX) return value
  throw new InvalidArgumentError(`${name} must be a whole number from 1 to ${MAX}.`)
}
