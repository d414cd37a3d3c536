import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as sdk from '@anthropic-ai/claude-agent-sdk'
import { Journal, memoryStore } from '@journal/memory'
import { expect, onTestFinished, test, vi } from 'vitest'
import { journalSessionStore } from '../dist/index.js'

vi.stubEnv('CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC', '1')

const sessionId = crypto.randomUUID()
const key = { projectKey: '-project', sessionId }

function conversation(...texts) {
  const uuids = texts.map(() => crypto.randomUUID())
  return texts.map((text, index) => {
    const role = index % 2 === 0 ? 'user' : 'assistant'
    const message = { role, content: [{ type: 'text', text }] }
    const timestamp = new Date(index * 1000).toISOString()
    return { type: role, uuid: uuids[index], parentUuid: uuids[index - 1] ?? null, sessionId, timestamp, message }
  })
}

async function setup(entries = conversation('Hi', 'Hello')) {
  const config = await mkdtemp(join(tmpdir(), 'journal-claude-'))
  vi.stubEnv('CLAUDE_CONFIG_DIR', config)
  onTestFinished(() => rm(config, { recursive: true }))
  const sessionStore = journalSessionStore(new Journal(memoryStore()))
  await sessionStore.append(key, entries)
  return { config, entries, sessionStore, options: { dir: '/project', sessionStore } }
}

async function writeLocally(config, entries) {
  const folder = join(config, 'projects', key.projectKey)
  await mkdir(folder, { recursive: true })
  await writeFile(join(folder, `${sessionId}.jsonl`), entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''))
}

const textsOf = (messages) => messages.map(({ message }) => message.content[0].text)

test('the SDK reads the last copy of a message that was mirrored again', async () => {
  const { entries, sessionStore, options } = await setup()
  const revised = { ...entries[1], message: { role: 'assistant', content: [{ type: 'text', text: 'Hello!' }] } }
  await sessionStore.append(key, [entries[0], revised])
  expect(textsOf(await sdk.getSessionMessages(sessionId, options))).toEqual(['Hi', 'Hello!'])
})

test('the SDK forks, renames, tags and lists sessions', async () => {
  const { options } = await setup()
  const fork = await sdk.forkSession(sessionId, options)
  for (const title of ['A', 'B', 'A']) await sdk.renameSession(sessionId, title, options)
  await sdk.tagSession(sessionId, 'urgent', options)
  expect(textsOf(await sdk.getSessionMessages(fork.sessionId, options))).toEqual(['Hi', 'Hello'])
  const listed = await sdk.listSessions(options)
  expect(listed).toHaveLength(2)
  expect(listed).toContainEqual(expect.objectContaining({ sessionId, customTitle: 'A', tag: 'urgent' }))
})

test('the SDK finds sub-agents, and deletes them with their session', async () => {
  const { sessionStore, options } = await setup()
  await sessionStore.append({ ...key, subpath: 'subagents/agent-x1' }, conversation('Search', 'Found'))
  expect(await sdk.listSubagents(sessionId, options)).toEqual(['x1'])
  expect(textsOf(await sdk.getSubagentMessages(sessionId, 'x1', options))).toEqual(['Search', 'Found'])
  await sdk.deleteSession(sessionId, options)
  expect([await sdk.listSessions(options), await sdk.listSubagents(sessionId, options)]).toEqual([[], []])
})

test('importing a local session twice stores it once', async () => {
  const { config, sessionStore } = await setup([])
  const entries = conversation('Hi', 'Hello', 'Bye')
  await writeLocally(config, entries)
  for (const batchSize of [2, 500])
    await sdk.importSessionToStore(sessionId, sessionStore, { dir: '/project', batchSize })
  expect(await sessionStore.load(key)).toEqual(entries)
})

test('a delete and an import mend a session that lost a batch before a rewind', async () => {
  const [question, answer, ...dropped] = conversation('Hi', 'Hello', 'Old', 'Old answer')
  const [rewound, last] = conversation('New', 'New answer')
  rewound.parentUuid = answer.uuid
  const { config, sessionStore, options } = await setup([question, answer, rewound, last])
  await writeLocally(config, [question, answer, ...dropped, rewound, last])
  await sdk.deleteSession(sessionId, options)
  await sdk.importSessionToStore(sessionId, sessionStore, { dir: '/project' })
  expect(await sessionStore.load(key)).toHaveLength(6)
  expect(textsOf(await sdk.getSessionMessages(sessionId, options))).toEqual(['Hi', 'Hello', 'New', 'New answer'])
})
