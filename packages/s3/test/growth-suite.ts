import { waitFor } from '@journal/testkit'
import { expect, test } from 'vitest'
import { HEAD, isDataGet, KEY, noise, place } from './rig.ts'

const FRAME_EVENTS = 500
const FILLER = noise(88_000)
const idOf = (sequence) => `id-${sequence}`
const firstOf = (sequence) => sequence - ((sequence - 1) % FRAME_EVENTS)
const bytesOf = (requests) => requests.reduce((sum, { body, received }) => sum + (body?.length ?? 0) + received, 0)

async function connect(here) {
  const instance = here.open()
  await instance.journal.ready()
  return instance
}

/** A frame of events with supplied ids, large enough to fill a segment. */
function appendFrame({ store }, first, ids = Array.from({ length: FRAME_EVENTS }, (_, index) => idOf(first + index))) {
  const frames = [{ count: FRAME_EVENTS, text: `${first} ${FILLER}`, ids }]
  return store.append({ key: KEY, condition: { generation: 1 }, frames, header: 'opaque', time: 1 }, 100_000)
}

export function growthSuite(events) {
  test(`the head and the work of each call stay bounded at ${events} events with supplied ids`, async () => {
    const here = place()
    const writer = await connect(here)
    let [mostRequests, mostBytes] = [0, 0]
    for (let first = 1; first < events; first += FRAME_EVENTS) {
      const requests = await writer.during(() => appendFrame(writer, first))
      mostRequests = Math.max(mostRequests, requests.length)
      mostBytes = Math.max(mostBytes, bytesOf(requests))
      writer.requests.length = 0
    }
    expect(mostRequests).toBeLessThanOrEqual(16)
    expect(mostBytes).toBeLessThan(24 << 20)
    expect((await here.get(HEAD)).length).toBeLessThan(6000)
    // The text, a frame's overhead, and two index entries an id: merged runs that were superseded are gone.
    await waitFor(async () => (await here.objects()).reduce((sum, { size }) => sum + size, 0) < events * (180 + 50))

    const cold = async (call) => {
      const instance = await connect(here)
      return instance.during(() => call(instance))
    }
    const read =
      (after) =>
      async ({ store }) => {
        const { frames } = await store.read({ key: KEY, after, through: after + 10, maxBytes: 1 << 20 }, 100_000)
        expect(frames.map(({ first, text }) => [first, Number.parseInt(text, 10)])).toEqual([
          [firstOf(after + 1), firstOf(after + 1)],
        ])
      }
    expect(await cold(({ store }) => store.head({ key: KEY, ids: [] }, 100_000))).toHaveLength(1)
    expect(await cold(read(events - 10))).toHaveLength(2)
    expect((await cold(read(1000))).length).toBeLessThanOrEqual(4)
    const duplicate = await cold(async (instance) => expect(await appendFrame(instance, 0, [idOf(7)])).toBeUndefined())
    expect(duplicate.length).toBeLessThanOrEqual(16)
    expect(bytesOf(duplicate)).toBeLessThan(1 << 19)

    const sample = Array.from({ length: events / 50 }, (_, index) => index * 50 + 1)
    const ids = sample.flatMap((sequence) => [idOf(sequence), `absent-${sequence}`])
    const { found } = await (await connect(here)).store.head({ key: KEY, ids }, 100_000)
    expect(new Map(found)).toEqual(new Map(sample.map((sequence) => [idOf(sequence), firstOf(sequence)])))
  }, 600_000)

  test('a lookup whose part of the index is merged away under it starts again', async () => {
    const here = place()
    const [writer, reader] = [await connect(here), await connect(here)]
    let first = 1
    const appendUntilMerged = async () => {
      for (let count = 0; count < 8; count++, first += FRAME_EVENTS) await appendFrame(writer, first)
    }
    await appendUntilMerged()
    const mergeAway = async (send, { path }) => {
      await appendUntilMerged()
      await waitFor(async () => !(await here.keys('data/')).some((key) => path.endsWith(key)))
      return send()
    }
    reader.once(isDataGet, mergeAway)
    expect((await reader.store.head({ key: KEY, ids: [idOf(600)] }, 100_000)).found).toEqual([[idOf(600), 501]])
  })
}
