import { expect, test } from 'vitest'
import { CONVERSATION } from './conversation.mjs'
import { toLines, workspace } from './fixtures.js'
import { asClaudeEntries, asRecords, CLAUDE_CODE, CODEX, PI } from './logs.js'

const SHOWN = `user  1:2  2026-05-06T07:08:01Z
  Is the disk full?

assistant  1:3  2026-05-06T07:08:02Z
  ~ Ask df.

assistant  1:4  2026-05-06T07:08:03Z
  > sh {"run":"df"}
  < error: df: not found

assistant  1:6  2026-05-06T07:08:05Z
  I cannot tell.

-- Error  1:7  2026-05-06T07:08:06Z
   Overloaded

`

const TAILED = `1:2  2026-05-06T07:08:01Z  user  Is the disk full?
1:3  2026-05-06T07:08:02Z  assistant ~  Ask df.
1:4  2026-05-06T07:08:03Z  assistant >  sh {"run":"df"}
1:5  2026-05-06T07:08:04Z  tool <  error: df: not found
1:6  2026-05-06T07:08:05Z  assistant  I cannot tell.
1:7  2026-05-06T07:08:06Z  -- Error  Overloaded
`

test.each(Object.entries({ 'Claude Code': CLAUDE_CODE, Codex: CODEX, pi: PI }))(
  'an imported %s log reads as a conversation, at its own times',
  async (_, log) => {
    const { journal } = workspace()
    await journal('import sqlite:a.db s t -', { input: toLines(log) })
    expect((await journal('show sqlite:a.db s t')).stdout).toBe(SHOWN)
    expect((await journal('tail sqlite:a.db s t')).stdout).toContain(TAILED)
  },
)

test('bookkeeping is shown on request, and a record of an unknown shape always, as JSON', async () => {
  const { thread, journal } = workspace()
  await thread().append(asRecords([CODEX[0], { role: 'user', text: 'Hello' }]))
  expect((await journal('show sqlite:a.db s t')).stdout).toMatch(
    /^RECORD {2}1:2 .*\n {2}\{"role":"user","text":"Hello"\}\n\n$/,
  )
  expect((await journal('show sqlite:a.db s t --full')).stdout).toMatch(/^RECORD session_meta {2}1:1 {2}2026-05-06T/)
})

test("show hides an SDK's session without --server-only, and the output names that flag", async () => {
  const { thread, journal } = workspace()
  await thread().append(asClaudeEntries(CLAUDE_CODE))
  expect((await journal('show sqlite:a.db s t')).stdout).toMatch(
    /^-- 7 events hold only what is serverOnly .*\n.*--server-only.*\n\n$/,
  )
  expect((await journal('show sqlite:a.db s t --server-only')).stdout).toBe(SHOWN)
})

test('tail includes what is serverOnly', async () => {
  const { thread, journal } = workspace()
  await thread().append([...asClaudeEntries(CLAUDE_CODE), { type: 'NOTE', serverOnly: { key: 7 } }])
  const { stdout } = await journal('tail sqlite:a.db s t')
  expect(stdout).toContain(TAILED)
  expect(stdout).toContain('NOTE  {"serverOnly":{"key":7}}')
})

test("tail joins an answer's deltas, and names each speaker", async () => {
  const { thread, journal } = workspace()
  await thread().append(CONVERSATION)
  const { stdout } = await journal('tail sqlite:a.db s t --after 1:0')
  expect(stdout).toMatch(/ user {2}Has my desk lamp.* assistant {2}Let me look\.\n.* assistant > {2}find_order/s)
  expect(stdout).toMatch(/ system {2}.*Never promise/)
})
