import { memoryStore } from '@journal/memory'
import { test } from 'vitest'
import { conformance } from '../dist/index.js'

const cases = conformance(() => {
  const store = memoryStore()
  return { open: () => store }
})
for (const { name, run } of cases) test(name, run)
