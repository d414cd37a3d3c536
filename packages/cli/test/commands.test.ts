import { once } from 'node:events'
import { openSync } from 'node:fs'
import { textMessage } from '@journal/agent'
import { waitFor } from '@journal/testkit'
import { expect, test } from 'vitest'
import { CONVERSATION } from './conversation.mjs'
import { eventsOf, fillWithEverything, fromLines, notes, workspace } from './fixtures.js'

const COMMANDS = ['ls', 'show', 'tail', 'inspect', 'export', 'import', 'copy', 'verify', 'repair', 'rm', 'migrate']
/** Makes the command take its input and its error output for a terminal. */
const ON_TERMINAL = ['--import', 'data:text/javascript,process.stdin.isTTY=process.stderr.isTTY=true']

test.each(COMMANDS)('%s has help with an example', async (name) => {
  const { code, stdout } = await workspace().journal([name, '--help'])
  expect(code).toBe(0)
  expect(stdout).toMatch(new RegExp(`^Usage: journal ${name} .*--json.*Example\n  journal ${name} `, 's'))
})

test.each([
  [['list'], 2],
  [['show', 'sqlite:a.db', 's'], 2],
  [['ls', 'sqlite:a.db', '--folow'], 2],
  [['tail', 'sqlite:a.db', 's', 't', '-n', 'ten'], 2],
  [['show', 'sqlite:a.db', 's', 't', '--through', '1:99'], 2],
  [['rm', 'sqlite:a.db', 's', '', '--yes'], 2],
  [['rm', 'sqlite:a.db', 's', '--namespace', '', '--yes'], 2],
  [['ls', 'sqlite:a.db', 'other'], 3],
  [['verify', 'sqlite:a.db', 'other'], 3],
  [['export', 'sqlite:a.db', 's', 'other'], 3],
  [['show', 'sqlite:a.db', 's', 't', '--through', '2:0'], 2],
  [['ls', 'sqlite:///100%.db'], 2],
  [['verify', 'sqlite:a.db', '--namespace', 'typo'], 3],
  [['repair', 'sqlite:a.db', '--namespace', 'typo'], 3],
  [['copy', 'sqlite:a.db', 'sqlite:b.db', '--namespace', 'typo'], 3],
  [['ls', 'sqlite:not.db'], 4],
])('%j exits with %i, and says why in JSON', async (args, code) => {
  const { thread, journal, write } = workspace()
  await thread().append(notes('a'))
  write('not.db', 'This is some other kind of file. '.repeat(100))
  const result = await journal([...args, '--json'])
  expect(result).toMatchObject({ code, stdout: '' })
  expect(JSON.parse(result.stderr)).toEqual({ error: { code: expect.any(String), message: expect.any(String) } })
})

test('ls lists sessions, threads, a namespace or every record', async () => {
  const { open, journal } = workspace()
  await fillWithEverything(open())
  const listed = async (args) => fromLines((await journal(`ls sqlite:a.db ${args}--json`)).stdout)
  expect(await listed('')).toEqual(await open().sessions().toArray())
  expect(await listed('s --namespace acme --namespace eu ')).toMatchObject([{ threadId: '../É' }])
  expect(await listed('--all ')).toHaveLength(12)
  expect((await journal('ls sqlite:a.db s')).stdout).toMatch(/^THREAD +HEAD +UPDATED.*\nreplaced +2:1200 +\d{4}-/s)
})

test('show tells a conversation in order, with what users do not see only on request', async () => {
  const { thread, journal } = workspace()
  await thread().append(CONVERSATION)
  const { stdout } = await journal('show sqlite:a.db s t')
  expect(stdout).toMatch(/^user .*incomplete.*Run failed.*Compacted 7.*~ Two equal.*> list_payments.*< pay_81c/s)
  expect(stdout).not.toContain('Never promise')
  expect((await journal('show sqlite:a.db s t --server-only --through 1:6')).stdout).toMatch(
    /Never promise.*streaming\n {2}Let\n\n$/s,
  )
})

test('show puts other events between the messages, also when they borrow an agent type or an id is reused', async () => {
  const { thread, journal } = workspace()
  const message = (text) => ({ ...textMessage('user', text), messageId: 'm' })
  await thread().append([
    { type: 'TEXT_DELTA', text: 'no message id' },
    message('first try'),
    { type: 'PAID', cents: 5 },
    { type: 'MESSAGES_RETRACTED', messageIds: ['m'] },
    message('second try'),
    { type: 'TOOL_CALL_RESULT', callId: 'lost', result: 'orphan' },
    { type: 'RECORD', payload: { message: { role: 'assistant', content: [{ name: 'read', input: { n: 1 } }] } } },
  ])
  const rows = fromLines((await journal('show sqlite:a.db s t --json')).stdout)
  expect(rows.map(({ kind, at }) => `${kind} ${at}`).join()).toBe('event 1,event 3,note 4,message 5,message 6,event 7')
  const { stdout } = await journal('show sqlite:a.db s t')
  expect(stdout).toMatch(/no message id.*\{"cents":5\}.*second try.*orphan.*RECORD .*\{"message":/s)
})

test('show cuts a long result short unless asked not to', async () => {
  const { thread, journal } = workspace()
  await thread().append([{ type: 'TOOL_CALL_RESULT', callId: 'c', result: `${'line\n'.repeat(19)}last` }])
  expect((await journal('show sqlite:a.db s t')).stdout).toContain('12 more lines')
  expect((await journal('show sqlite:a.db s t --full')).stdout).toContain('< last')
})

test.each(['ls sqlite:a.db s', 'show sqlite:a.db s t', 'tail sqlite:a.db s t', 'export sqlite:a.db s t'])(
  '"%s" passes on no stored control character',
  async (args) => {
    const { thread, journal } = workspace()
    const text = 'mark\u001b[2J\u009b2J\r\u0007\u007f\u202e'
    await thread().append([
      { type: 'THREAD_CREATED', metadata: { text } },
      { type: text, text },
      textMessage('user', text),
    ])
    for (const suffix of ['', ' --json']) {
      const { stdout } = await journal(args + suffix)
      expect(stdout).toContain('mark')
      expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u)
    }
  },
)

test('tail prints the newest events, or those after a cursor', async () => {
  const { thread, journal } = workspace()
  await thread().append(notes(...Array(30).keys()))
  expect((await journal('tail sqlite:a.db s t -n 2')).stdout).toMatch(/^1:29 .*\n1:30 .* NOTE {2}\{"text":29\}\n$/)
  expect(fromLines((await journal('tail sqlite:a.db s t --after 1:5 --json')).stdout)).toHaveLength(25)
})

test('tail --follow starts again from a cursor that is no part of the thread', async () => {
  const { thread, begin } = workspace()
  await thread().append(notes('one'))
  const tail = begin('tail sqlite:a.db s t --follow --after 1:9')
  await waitFor(() => tail.stdout.includes('one') && tail.stderr !== '')
  expect(tail.stderr).toContain('shown from its start')
})

test('tail --follow goes on across a replace and a delete', async () => {
  const { thread, begin } = workspace()
  const target = thread()
  await target.append(notes('one'))
  const tail = begin('tail sqlite:a.db s t --follow --json')
  for (const [seen, write] of Object.entries({
    one: () => target.append(notes('two')),
    two: async () => target.replace(notes('three'), { expected: await target.head() }),
    three: () => target.delete().then(() => target.append(notes('four'))),
    four: async () => {},
  })) {
    await waitFor(() => tail.stdout.includes(`"${seen}"`))
    await write()
  }
  expect(fromLines(tail.stdout).map(({ text }) => text)).toEqual(['one', 'two', 'three', 'four'])
  await waitFor(() => /replaced.*deleted/s.test(tail.stderr))
})

test.each(['export', 'show', 'tail -f -n 99999'])('%s ends quietly when its reader goes', async (command) => {
  const { thread, begin } = workspace()
  await thread().append(notes(...Array(50_000).keys()))
  const { child, done } = begin(`${command} sqlite:a.db s t`)
  await once(child.stdout, 'data')
  child.stdout.destroy()
  expect(await done).toMatchObject({ code: 0, stderr: '' })
})

test('output that cannot be written is a failure', async () => {
  const { path, thread, journal, write } = workspace()
  await thread().append(notes('a'))
  write('out', '')
  const stdio = ['pipe', openSync(path('out'), 'r'), 'pipe']
  expect((await journal('export sqlite:a.db s t', { stdio })).code).toBe(4)
})

test('rm asks first, and never assumes a yes', async () => {
  const { thread, journal } = workspace()
  await thread().append(notes('a'))
  expect(await journal('rm sqlite:a.db s t', { input: 'y\n' })).toMatchObject({ code: 2 })
  for (const input of ['', 'n\n'])
    expect((await journal('rm sqlite:a.db s t', { input, node: ON_TERMINAL })).code).toBe(1)
  expect(await eventsOf(thread())).toHaveLength(1)
  const stderr = expect.stringContaining('Delete s/t with its 1 event')
  expect(await journal('rm sqlite:a.db s t', { input: 'y\n', node: ON_TERMINAL })).toMatchObject({ code: 0, stderr })
  expect(await thread().describe()).toBeUndefined()
})

test("rm deletes a session, and not another namespace's", async () => {
  const { open, journal } = workspace()
  await fillWithEverything(open())
  await journal('rm sqlite:a.db s --namespace acme --yes')
  expect(await open().namespace('acme').sessions().toArray()).toEqual([])
  expect(await open().sessions().toArray()).toHaveLength(1)
})

test('long work shows progress on a terminal only', async () => {
  const { journal, write } = workspace()
  write('in.jsonl', '{"a":1}\n'.repeat(100_000))
  expect((await journal('import sqlite:a.db s t in.jsonl', { node: ON_TERMINAL })).stderr).toMatch(/in.jsonl: \d+%/)
  expect((await journal('verify sqlite:a.db')).stderr).toBe('')
})
