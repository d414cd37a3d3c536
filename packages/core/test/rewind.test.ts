import { Journal, memoryStore } from '@journal/memory'
import { describe, expect, onTestFinished, test } from 'vitest'
import { at, failureOf, KEY, note, textsOf } from './setup.js'

/** A primary with a replica. After `stopReplicating`, `failOver` loses what was written since. */
function cluster({ fingerprints }) {
  let primary = memoryStore()
  const replica = memoryStore()
  let isReplicating = true
  let duringAppend
  const calls = ['append', 'head', 'read', 'stage', 'swap', 'discard', 'list'].map((name) => [
    name,
    (given) => {
      const request = fingerprints ? given : { ...given, last: undefined }
      const interruption = name === 'append' && duringAppend
      if (interruption) {
        duringAppend = undefined
        return interruption(() => primary.append(request)).then(
          (reply) => reply ?? Promise.reject(new Error('connection reset')),
        )
      }
      if (isReplicating) replica[name](request)
      return primary[name](request)
    },
  ])
  const open = () => {
    const journal = new Journal(Object.fromEntries(calls), { pollIntervalMs: 5, onWarning: () => {} })
    onTestFinished(() => journal.close())
    return journal.thread(KEY)
  }
  return {
    thread: open(),
    rival: open(),
    stopReplicating: () => void (isReplicating = false),
    failOver: () => void (primary = replica),
    /** The next append gets no answer but what `meanwhile` gives. */
    interruptAppend: (meanwhile) => void (duringAppend = meanwhile),
  }
}

async function write(thread, name, count) {
  let cursor
  for (let index = 0; index < count; index++) ({ cursor } = await thread.append([note(name)]))
  return cursor
}

/** Makes both leave their positions to the store, as writers in a race do. */
async function race(thread, rival) {
  for (let turn = 0; turn < 12; turn++) await write(turn % 2 ? thread : rival, 'raced', 1)
}

describe.each([true, false])('on a store that keeps fingerprints: %s', (fingerprints) => {
  async function diverging() {
    const made = cluster({ fingerprints })
    await write(made.thread, 'shared', 5)
    made.stopReplicating()
    return { ...made, cursor: await write(made.thread, 'old', 5) }
  }

  test.each([0, 5, 7])('a waiting observer never joins two histories (%i new events)', async (count) => {
    const { thread, rival, failOver } = await diverging()
    const observer = thread.observe()
    expect((await observer.next()).value.events).toHaveLength(10)
    const next = failureOf(observer.next())
    await new Promise((resolve) => setTimeout(resolve, 20))
    failOver()
    await write(rival, 'new', count)
    expect((await next).code).toBe('CURSOR_CONFLICT')
  })

  test('nor does a busy one, when its own journal writes the new history', async () => {
    const { thread, failOver } = await diverging()
    const observer = thread.observe()
    await observer.next()
    failOver()
    await write(thread, 'new', 7)
    expect((await failureOf(observer.next())).code).toBe('CURSOR_CONFLICT')
  })

  test('a new observer follows the new history while an old one still sleeps', async () => {
    const { thread, rival, failOver } = await diverging()
    const old = thread.observe()
    await old.next()
    void failureOf(old.next())
    await new Promise((resolve) => setTimeout(resolve, 20))
    failOver()
    const fresh = thread.observe()
    expect((await fresh.next()).value.events).toHaveLength(5)
    const next = fresh.next()
    await write(rival, 'new', 1)
    expect((await next).value.events).toMatchObject([{ text: 'new', threadSequenceNumber: 6 }])
  })

  test('a cursor from the journal is refused, and a bare one keeps its meaning', async () => {
    const { thread, rival, cursor, failOver } = await diverging()
    const read = (await thread.read().toArray()).cursor
    failOver()
    await write(rival, 'new', 7)
    for (const options of [{ after: cursor }, { after: read }, { through: cursor }, { after: cursor, last: 1 }]) {
      expect((await failureOf(thread.read(options).toArray())).code).toBe('CURSOR_CONFLICT')
    }
    expect((await failureOf(thread.append([note('x')], { notReplacedSince: cursor }))).code).toBe('CURSOR_CONFLICT')
    expect(await textsOf(thread, { after: { ...cursor } })).toEqual(['new', 'new'])
    expect(cursor).toStrictEqual(at(1, 10))
  })

  test('one long read does not run on into another history', async () => {
    const { thread, rival, stopReplicating, failOver } = cluster({ fingerprints })
    stopReplicating()
    const many = (text) => Array.from({ length: 40_000 }, () => note(text))
    await thread.append(many('old'))
    const seen = new Set()
    const reading = async () => {
      for await (const { events } of thread.read()) {
        if (seen.size === 0) {
          failOver()
          await rival.append(many('new'))
        }
        for (const { text } of events) seen.add(text)
      }
    }
    expect((await failureOf(reading())).code).toBe('CURSOR_CONFLICT')
    expect([...seen]).toEqual(['old'])
  })

  test.each(fingerprints ? [0, 6, 9] : [0, 9])('a publisher leaves no hole (%i new events)', async (count) => {
    const { thread, rival, failOver } = await diverging()
    const publisher = thread.publisher()
    await publisher.publish(note('lost'))
    await publisher.flush()
    failOver()
    await write(rival, 'new', count)
    await publisher.publish(note('after the hole'))
    expect((await failureOf(publisher.flush())).code).toBe('CURSOR_CONFLICT')
    expect(await textsOf(rival)).not.toContain('after the hole')
  })

  test('nor does one in a race, whose commit is under way at the failover', async () => {
    const { thread, rival, failOver, interruptAppend } = await diverging()
    await race(thread, rival)
    const publisher = thread.publisher()
    await publisher.publish(note('lost'))
    await publisher.flush()
    interruptAppend(async () => {
      failOver()
      await write(rival, 'new', 30)
    })
    await publisher.publish(note('after the hole'))
    expect((await failureOf(publisher.flush())).code).toBe('COMMIT_UNKNOWN')
    expect(await textsOf(rival)).not.toContain('after the hole')
  })

  test('one in a race is not acknowledged if its commit reaches the new history with no error', async () => {
    const { thread, rival, failOver, interruptAppend } = await diverging()
    await race(thread, rival)
    const publisher = thread.publisher()
    await publisher.publish(note('lost'))
    await publisher.flush()
    interruptAppend(async (proceed) => (failOver(), await write(rival, 'new', 30), proceed()))
    await publisher.publish(note('after the hole'))
    expect((await failureOf(publisher.flush())).code).toBe('COMMIT_UNKNOWN')
  })

  test('a writer in a race starts a thread properly if the store has lost all of it', async () => {
    const { thread, rival, stopReplicating, failOver } = cluster({ fingerprints })
    stopReplicating()
    await race(thread, rival)
    failOver()
    await write(thread, 'new', 1)
    expect(await rival.describe()).toMatchObject({ head: at(1, 1) })
    await rival.delete()
    expect(await textsOf(rival)).toEqual([])
  })

  test('expected refuses a head that has come again, after a write of marks alone', async () => {
    const { thread, rival, cursor, failOver } = await diverging()
    failOver()
    await thread.head()
    await write(rival, 'new', 5)
    await thread.append([], { setMarks: { seen: true } })
    expect((await failureOf(thread.append([note('x')], { expected: cursor }))).code).toBe('APPEND_CONFLICT')
  })

  test('a replace or delete does not remove a history that has grown to its expected head', async () => {
    const { thread, rival, cursor: expected, failOver } = await diverging()
    failOver()
    await write(rival, 'new', 5)
    expect((await failureOf(thread.replace([], { expected }))).code).toBe('APPEND_CONFLICT')
    expect((await failureOf(thread.delete({ expected }))).code).toBe('APPEND_CONFLICT')
  })

  test('a fence and a remembered header are checked, though their revision has come again', async () => {
    const { thread, rival, stopReplicating, failOver } = cluster({ fingerprints })
    await write(thread, 'shared', 1)
    stopReplicating()
    await thread.append([], { setMarks: { fence: 'a' } })
    failOver()
    await rival.append([], { setMarks: { fence: 'b' } })
    expect((await failureOf(thread.append([note('x')], { requireMarks: { fence: 'a' } }))).code).toBe('MARK_CONFLICT')
  })

  test('a change of a remembered header erases nothing that was written since', async () => {
    const { thread, rival, stopReplicating, failOver } = cluster({ fingerprints })
    await write(thread, 'shared', 1)
    stopReplicating()
    await thread.append([], { setMarks: { lost: 1 } })
    failOver()
    await rival.append([], { setMarks: { kept: 1 } })
    await thread.append([], { setMarks: { added: 1 } })
    expect((await rival.marks()).marks).toEqual({ kept: 1, added: 1 })
  })

  test('ids differ when a position is used again', async () => {
    const { thread, failOver } = await diverging()
    const before = (await thread.read().toArray()).events
    failOver()
    await write(thread, 'old', 5)
    const after = (await thread.read().toArray()).events
    expect(new Set([...before, ...after].map(({ eventId }) => eventId)).size).toBe(15)
  })
})

test('expected refuses a head that has come again with other events', async () => {
  const { thread, rival, stopReplicating, failOver } = cluster({ fingerprints: true })
  stopReplicating()
  const appended = await write(thread, 'old', 2)
  const head = await thread.head()
  failOver()
  await write(rival, 'new', 2)
  for (const expected of [appended, head]) {
    const writes = [
      thread.append([note('x')], { expected }),
      thread.replace([], { expected }),
      thread.delete({ expected }),
    ]
    for (const failure of writes.map(failureOf)) expect((await failure).code).toBe('APPEND_CONFLICT')
  }
  await thread.append([note('x')], { expected: at(1, 2) })
})

test('on a mirror in another store, a cursor is only a position', async () => {
  const [source, mirror] = [memoryStore(), memoryStore()].map((store) => new Journal(store).thread(KEY))
  await write(mirror, 'copy', 1)
  await mirror.append([note('b')], { expected: await write(source, 'a', 1) })
  expect(await textsOf(mirror, { after: await source.head() })).toEqual(['b'])
})

test('a waiting observer notices a shorter history, although a wake-up comes while that is being read', async () => {
  let current = memoryStore()
  const wakes = []
  const calls = ['append', 'head', 'stage', 'swap', 'discard', 'list'].map((name) => [
    name,
    (given) => current[name](given),
  ])
  const first = current
  const journal = new Journal({
    ...Object.fromEntries(calls),
    watch: (_, wake) => (wakes.push(wake, wake), () => {}),
    read(request) {
      if (current !== first) wakes.pop()?.()
      return current.read(request)
    },
  })
  onTestFinished(() => journal.close())
  const thread = journal.thread(KEY)
  await write(thread, 'old', 2)
  const observer = thread.observe()
  await observer.next()
  const next = failureOf(observer.next())
  await new Promise((resolve) => setTimeout(resolve, 20))
  current = memoryStore()
  wakes.pop()()
  expect((await next).code).toBe('CURSOR_CONFLICT')
})
