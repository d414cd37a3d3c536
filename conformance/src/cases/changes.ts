import { joinKey, type ThreadKey } from '@journal/core/store'
import { AWKWARD_IDS, NAMESPACE_PREFIXES, NESTED_NAMESPACES } from '../harness/awkward.js'
import { rule } from '../harness/case.js'
import { holds, same } from '../harness/expect.js'
import { ChangeReader, changePage, mustPurge } from '../harness/optional-calls.js'
import { bareFrame, KEY, KIB, keyOf, noise, OTHER_KEY, times } from '../harness/samples.js'
import { show } from '../harness/show.js'
import type { StoreClient } from '../harness/store-client.js'

const frames = [bareFrame('a')]

/** The feed, once it has caught up, has given each of these threads as it is now. */
async function expectChanges(feed: ChangeReader, client: StoreClient, keys: readonly ThreadKey[], after: string) {
  await feed.catchUp(client)
  const checks = keys.map(async (key) => {
    same(`the latest entry of ${show(key)} after ${after}`, feed.seen.get(joinKey(key)), {
      key,
      state: await client.state(key),
    })
  })
  await Promise.all(checks)
}

export const changes = rule(27, {
  async 'every append with frames and every swap is a change, for any instance and after a restart'(context) {
    const [writer, reader] = [await context.client('listChanges'), await context.client()]
    const feed = await ChangeReader.fromNow(reader)
    const writes = {
      'a first append': () => writer.create(frames),
      'an append': () => writer.append({ frames }),
      'an append at an earlier time': () => writer.append({ frames, time: 5 }),
      'an append with a header': () =>
        writer.append({ condition: { generation: 1, revision: 1 }, frames, header: 'h' }),
      'a swap': () => writer.replace(frames),
      'a swap without events': () => writer.replace([]),
      'a delete': () => writer.delete(),
      'a new start': () => writer.append({ condition: { generation: 4, revision: 5 }, frames, header: 'h' }),
    }
    for (const [index, [name, write]] of Object.entries(writes).entries()) {
      await write()
      await expectChanges(feed, index % 2 ? writer : reader, [KEY], name)
    }
    await writer.replace(frames, OTHER_KEY)
    await context.restart()
    const restarted = await context.client()
    await restarted.append({ condition: { generation: 4 }, frames })
    await expectChanges(feed, restarted, [KEY, OTHER_KEY], 'a swap of an unused thread, and a restart')
  },

  async 'a token can be used again, and each reader has its own place'(context) {
    const [writer, reader] = [await context.client('listChanges'), await context.client()]
    const first = await ChangeReader.fromNow(reader)
    const again = new ChangeReader(first.token)
    await writer.create(frames)
    const second = await ChangeReader.fromNow(reader)
    await writer.append({ frames })
    await writer.create(frames, OTHER_KEY)
    for (const feed of [second, first, again])
      await expectChanges(feed, reader, [KEY, OTHER_KEY], 'writes on both sides of a token')
    await context.eventually('a feed in which nothing changes to give an empty page', async () => {
      const page = await first.tryPage(reader)
      holds('the store knows a token that it has just given', page !== undefined, first.token)
      return page.entries.length === 0 && !page.more
    })
  },

  async 'small pages miss no thread, also of those that commit together or change again meanwhile'(context) {
    const [writer, reader] = [await context.client('listChanges'), await context.client()]
    const keys = AWKWARD_IDS.map((id, index) => ({ ...KEY, [['namespace', 'sessionId', 'threadId'][index % 3]!]: id }))
    const feeds = await Promise.all([1, 7].map((limit) => ChangeReader.fromNow(reader, { limit })))
    await Promise.all(keys.map((key) => writer.create(frames, key)))
    await expectChanges(feeds[0]!, reader, keys, 'many first appends at once')
    for (let round = 0; round < 3; round++) {
      const given = (await feeds[1]!.tryPage(reader))?.entries.slice(0, 2).map(({ key }) => key) ?? []
      await Promise.all([...given, keys[round]!, keys.at(-1 - round)!].map((key) => writer.append({ key, frames })))
    }
    for (const feed of feeds) await expectChanges(feed, reader, keys, 'appends between two pages')
  },

  async 'a feed misses nothing while commits race, and small ones overtake large ones'(context) {
    const reader = await context.client('listChanges')
    const writers = await context.clients(4)
    const feed = await ChangeReader.fromNow(reader, { limit: 5 })
    const large = times(8, (index) => bareFrame(noise(48 * KIB, index)))
    const keys: ThreadKey[] = []
    // Each thread is written once, so that no later write makes up for one that was missed.
    const writeOnce = (writer: StoreClient, name: string, isLarge: boolean, isSwap: boolean) => {
      keys.push(keyOf(name))
      return writer[isSwap ? 'replace' : 'create'](isLarge ? large : frames, keyOf(name))
    }
    await context.alongside(
      5,
      (round) =>
        Promise.all(
          writers.map(async (writer, index) => {
            for (let step = 0; step <= index; step++)
              await writeOnce(writer, `${round}.${index}.${step}`, index === 0, round + step === 4)
          }),
        ),
      () => feed.catchUp(reader),
    )
    await expectChanges(feed, reader, keys, 'racing commits')
  },

  async 'a prefix of namespaces leaves out no change that matches'(context) {
    const client = await context.client('listChanges')
    const feeds = await Promise.all(
      NAMESPACE_PREFIXES.map((namespacePrefix) => ChangeReader.fromNow(client, { namespacePrefix, limit: 2 })),
    )
    const keys = NESTED_NAMESPACES.map((namespace) => ({ ...KEY, namespace }))
    for (const key of keys) await client.create(frames, key)
    for (const [index, prefix] of NAMESPACE_PREFIXES.entries()) {
      const matching = keys.filter(({ namespace }) => namespace.startsWith(prefix))
      await expectChanges(feeds[index]!, client, matching, `first appends, with the prefix ${show(prefix)}`)
    }
  },

  async "a token that is garbled or another store's is not known"(context) {
    const [client, stranger] = [await context.client('listChanges'), await context.stranger()]
    const [own, foreign] = [await ChangeReader.fromNow(client), await ChangeReader.fromNow(stranger)]
    const foreignTokens = [foreign.token]
    await stranger.create(frames)
    await foreign.catchUp(stranger)
    for (const key of [KEY, OTHER_KEY]) await client.create(frames, key)
    for (const after of [...foreignTokens, foreign.token, '', 'garbled', '{}', 'null', '-1:x', `'); -- \\ 😀`]) {
      same(`the page after the token ${show(after)}`, await changePage(client, { after }), undefined)
    }
    // What is left of a token may still name a place.
    for (const token of [`${own.token}!`, own.token.slice(0, own.token.length >> 1)]) {
      const feed = new ChangeReader(token)
      if (await feed.tryToCatchUp(client))
        await expectChanges(feed, client, [KEY, OTHER_KEY], 'a damaged token that was taken')
    }
  },

  async 'a token that has missed a purged tombstone is not known, and a later one is'(context) {
    const client = await context.client('listChanges', 'purgeTombstone')
    const keys = times(3, (index) => keyOf(`t${index}`))
    const early = await ChangeReader.fromNow(client, { limit: 1 })
    for (const key of keys) await client.create(frames, key)
    const late = await ChangeReader.fromNow(client)
    for (const key of keys.slice(1)) await client.delete(key)
    const midway = new ChangeReader(late.token, { limit: 1 })
    await midway.tryPage(client)
    // The later tombstone goes first, so that the earlier one must not lower the mark.
    for (const key of keys.slice(1).toReversed()) await mustPurge(client, key)
    await context.restart()
    const reader = await context.client()
    for (const feed of [early, late, midway]) {
      same('whether a token from before a purged delete is followed to the end', await feed.tryToCatchUp(reader), false)
    }
    await context.eventually('a token from after the purge to be known', async () => {
      const feed = await ChangeReader.fromNow(reader)
      await reader.append({ key: keys[0]!, frames })
      if (!(await feed.tryToCatchUp(reader))) return false
      await expectChanges(feed, reader, keys.slice(0, 1), 'a purge and an append')
      same(
        'the purged threads in the feed',
        keys.slice(1).filter((key) => feed.seen.has(joinKey(key))),
        [],
      )
      return true
    })
  },
})
