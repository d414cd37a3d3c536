import { Journal } from '@journal/core'
import { createStorage, KINDS, openStore } from '@journal/stores'
import { expect, onTestFinished, test } from 'vitest'

test.each(KINDS)('one %s store serves journals side by side, and another after they have closed', async (kind) => {
  const { location, dispose } = await createStorage(kind)
  onTestFinished(dispose)
  const store = await openStore(location)
  const append = (journal) => journal.thread({ sessionId: 's', threadId: 't' }).append([{ type: 'NOTE' }])
  const [first, second] = [new Journal(store), new Journal(store)]
  await Promise.all([append(first), append(second)])
  await first.close()
  await append(second)
  await second.close()
  const third = new Journal(store)
  expect((await append(third)).cursor.sequenceNumber).toBe(4)
  await third.close()
})
