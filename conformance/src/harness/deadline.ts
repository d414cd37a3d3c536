import { Mismatch } from './expect.js'

export async function within<T>(timeoutMs: number, what: string, work: Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined
  const expired = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(overdue(timeoutMs, what)), timeoutMs)
  })
  try {
    return await Promise.race([work, expired])
  } finally {
    clearTimeout(timer)
  }
}

export function overdue(timeoutMs: number, what: string): Mismatch {
  return new Mismatch(`Waited ${Math.round(timeoutMs)} ms in vain for ${what}.`)
}
