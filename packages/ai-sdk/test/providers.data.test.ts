import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { createAnthropic } from '@ai-sdk/anthropic'
import { createDeepSeek } from '@ai-sdk/deepseek'
import { createGoogleGenerativeAI } from '@ai-sdk/google'
import { createGroq } from '@ai-sdk/groq'
import { createOpenAI } from '@ai-sdk/openai'
import { expect, onTestFinished, test } from 'vitest'
import { API, chunksIn, json, setup } from './setup.js'
import { VERSIONS } from './versions.js'

const [sdk] = VERSIONS
const { ai } = sdk
const inBrowser = (name) => ({ [name]: ai.tool({ inputSchema: ai.jsonSchema({ type: 'object' }) }) })

const RECORDINGS = {
  'openai-text': (at) => ({ model: createOpenAI(at).chat('gpt-4.1-nano') }),
  'openai-compaction.1': (at) => ({ model: createOpenAI(at)('gpt-5') }),
  'openai-code-interpreter-tool.1': (at) => ({
    model: createOpenAI(at)('gpt-5'),
    tools: { code: createOpenAI(at).tools.codeInterpreter() },
  }),
  'anthropic-compaction.1': (at) => ({ model: createAnthropic(at)('claude-sonnet-4-5') }),
  'anthropic-code-execution-20250825.2': (at) => ({
    model: createAnthropic(at)('claude-sonnet-4-5'),
    tools: { code_execution: createAnthropic(at).tools.codeExecution_20250825() },
  }),
  'deepseek-tool-call': (at) => ({ model: createDeepSeek(at)('deepseek-reasoner'), tools: inBrowser('weather') }),
  'groq-reasoning': (at) => ({ model: createGroq(at)('qwen/qwen3-32b') }),
  'google-vertex-stream-tool-call-arguments-nested.1': (at) => ({
    model: createGoogleGenerativeAI(at)('gemini-2.5-pro'),
    tools: inBrowser('cookRecipe'),
  }),
}

/** Plays the recording to every request. */
async function startProvider(name) {
  const lines = readFileSync(join(process.env.JOURNAL_DATA_DIR, 'provider-streams', `${name}.chunks.txt`), 'utf8')
  const requests = []
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      requests.push(body)
      response
        .writeHead(200, { 'content-type': 'text/event-stream' })
        .end(lines.trim().replace(/.+/g, 'data: $&\n') + '\n')
    })
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close())
  return { requests, baseURL: `http://127.0.0.1:${server.address().port}` }
}

// Providers make these up for each answer.
const comparable = (parts) => json(parts).map(({ toolCallId, sourceId, id, ...part }) => part)

test.for(Object.keys(RECORDINGS))('%s is shown, stored and counted as on a plain route', async (name) => {
  const { requests, baseURL } = await startProvider(name)
  const call = async ({ messages }) =>
    ai.streamText({
      ...RECORDINGS[name]({ baseURL, apiKey: 'test' }),
      messages: await ai.convertToModelMessages(messages),
    })
  const app = setup(sdk, { answer: call })
  let result
  const plain = app.page([], {}, async (request) =>
    (result = await call(await request.json())).toUIMessageStreamResponse(),
  )
  const page = app.page()
  for (const each of [plain, page]) await each.sendMessage({ text: 'Go' })

  expect([plain.error, plain.lastMessage.parts.length > 1]).toEqual([undefined, true])
  expect(comparable(page.lastMessage.parts)).toEqual(comparable(plain.lastMessage.parts))
  expect(await app.stored()).toEqual(json(page.messages))
  expect(await sdk.loadUsage(app.thread)).toMatchObject([{ usage: json((await result.steps)[0].usage) }])
  const chunks = await chunksIn(await app.server(new Request(`${API}/c/stream`)))
  expect(sdk.assemblePlain(chunks), 'A load can use the quick assembler.').toEqual(json(page.lastMessage))

  await page.sendMessage({ text: 'Go on' })
  expect([page.error, app.errors, requests.length]).toEqual([undefined, [], 3])
})
