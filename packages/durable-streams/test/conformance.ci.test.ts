import { runConformanceTests } from '@durable-streams/server-conformance-tests'
import { createStorage, openJournal } from '@journal/stores'
import { beforeAll, describe } from 'vitest'
import { startServer } from './setup.mjs'

describe.each(['sqlite', 'postgres'])("the protocol's own suite on %s", (kind) => {
  // Subscriptions are an optional part that the handler does not have, so the suite skips their six tests.
  const options = { baseUrl: '', subscriptions: false }
  beforeAll(async () => {
    const { location, dispose } = await createStorage(kind)
    const journal = await openJournal(location)
    await journal.ready()
    const { url, close } = await startServer(journal)
    options.baseUrl = url
    return async () => {
      close()
      await journal.close()
      await dispose()
    }
  })
  runConformanceTests(options)
})
