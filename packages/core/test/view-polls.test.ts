import { expect, test } from 'vitest'
import { restorable } from './restorable.js'
import { KEY, setup } from './setup.js'
import { put, puts, table } from './table-view.js'

const newest = async (thread, last = 2) => [...(await thread.view(table()).page({ last })).rows]

async function expectTrue(thread, last = 2) {
  const { state } = await thread.project(table().reduce, table().initial())
  expect(await newest(thread, last)).toEqual([...state.rows].slice(-last))
}

/** A thread that is past its snapshot, and whose last rows have been asked for. */
async function polled(thread, writer = thread) {
  await writer.append(puts(100))
  await writer.view(table()).save()
  await writer.append([put('k99', 'begun')])
  await expectTrue(thread)
}

test('the last rows of a busy thread cost one read each time, and no save', async () => {
  const { thread, rival, calls } = setup()
  await polled(thread, rival)
  calls.length = 0
  for (let poll = 0; poll < 5; poll++) {
    await rival.append(Array.from({ length: 100 }, () => put('k99', poll)))
    expect((await newest(thread))[1]).toEqual(['k99', { value: poll }])
  }
  expect(calls).toEqual(Array(5).fill('read'))
})

test('pages that are asked for at once fold each event once, and share nothing', async () => {
  const { thread } = setup()
  await polled(thread)
  const [[, first]] = await newest(thread, 1)
  await thread.append([put('k99', 'more')])
  const pages = await Promise.all([1, 2, 3].map(() => thread.view(table()).page({ last: 1 })))
  expect([first, ...pages.map(({ head }) => head)]).toEqual([{ value: 'begun' }, 102, 102, 102])
  pages[0].rows.get('k99').value = 'changed by a caller'
  await expectTrue(thread)
})

test.for([
  ['a change to an early row', (thread) => thread.append([put('k0', 'early')])],
  ['a new row', (thread) => thread.append([put('new', 1)])],
  ['the removal of many', (thread) => thread.append(puts(60, 40).map(({ key }) => ({ type: 'REMOVE', key })))],
  ['a replace', async (thread) => thread.replace(puts(3), { expected: await thread.head() })],
  ['a delete', (thread) => thread.delete()],
])('the next page is right after %s', async ([, change]) => {
  const { thread, rival } = setup()
  await polled(thread, rival)
  await change(rival)
  for (const last of [2, 100]) await expectTrue(thread, last)
})

test.for([0, 1, 2])('the next page is of the new history after a rewind and %i other events', async (count) => {
  const { journal, open, backUp } = restorable()
  const [thread, writer] = [journal.thread(KEY), open().thread(KEY)]
  await polled(thread, writer)
  const restore = backUp()
  await writer.append([put('k98', 'lost')])
  await expectTrue(thread)
  restore()
  for (let index = 0; index < count; index++) await writer.append([put('k99', index)])
  await expectTrue(thread)
})

test('a page takes no early row for a new one when its snapshot is removed under it', async () => {
  const { thread, rival, hooks } = setup()
  await rival.append(puts(100))
  await rival.view(table()).save()
  await rival.append([put('k0', 'early')])
  hooks.head = async (proceed, { ids }) => {
    if (ids.length > 0) await rival.replace(puts(1), { expected: await rival.head() })
    return proceed()
  }
  expect(await newest(thread)).toEqual([['k0', { value: 0 }]])
})
