import { randomUUID } from 'node:crypto'
import { JournalSaver } from '@journal/langgraph'
import { createStorage, openJournal } from '@journal/stores'
import { deltaChannelHistoryTests, validate } from '@langchain/langgraph-checkpoint-validation'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest'

// LangGraph's suite takes these from the global scope.
Object.assign(globalThis, { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it })

describe.each(['sqlite', 'postgres'])("LangGraph's own suite on %s", (kind) => {
  let storage
  let journal
  beforeAll(async () => {
    storage = await createStorage(kind)
    journal = await openJournal(storage.location)
  })
  afterAll(async () => {
    await journal.close()
    await storage.dispose()
  })
  const initializer = {
    checkpointerName: '@journal/langgraph',
    // Its tests list across threads, so each saver has a namespace to itself.
    createCheckpointer: () => new JournalSaver(journal.namespace(randomUUID())),
  }

  validate(initializer)
  deltaChannelHistoryTests(initializer)
})
