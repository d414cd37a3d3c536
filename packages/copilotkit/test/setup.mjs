import { once } from 'node:events'
import { AbstractAgent, verifyEvents } from '@ag-ui/client'
import { serve } from '@hono/node-server'
import { from, lastValueFrom, Observable, toArray } from 'rxjs'

// CopilotKit reads this when it loads.
process.env.COPILOTKIT_TELEMETRY_DISABLED = 'true'
const { CopilotRuntime, createCopilotRuntimeHandler } = await import('@copilotkit/runtime/v2')
export const { JournalAgentRunner } = await import('../dist/index.js')

/** An agent that says what a generator yields, after RUN_STARTED. It finishes the run if the generator returns. */
export class ScriptedAgent extends AbstractAgent {
  constructor(script) {
    super({ agentId: 'default' })
    this.script = script
    this.aborted = new AbortController()
  }

  clone() {
    return new ScriptedAgent(this.script)
  }

  abortRun() {
    this.aborted.abort()
  }

  run(input) {
    const { threadId, runId } = input
    const events = async function* (said) {
      yield { type: 'RUN_STARTED', threadId, runId }
      yield* said
      yield { type: 'RUN_FINISHED', threadId, runId }
    }
    return new Observable((subscriber) => from(events(this.script(input, this.aborted.signal))).subscribe(subscriber))
  }
}

export function* say(messageId, ...deltas) {
  yield { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' }
  for (const delta of deltas) yield { type: 'TEXT_MESSAGE_CONTENT', messageId, delta }
  yield { type: 'TEXT_MESSAGE_END', messageId }
}

/** Echoes the last message. After "count" it counts until it is stopped, inside a step and an unanswered tool call. */
export async function* chat({ runId, messages }, signal) {
  const { content } = messages.at(-1)
  const messageId = `answer-${runId}`
  if (content !== 'count') return yield* say(messageId, 'You said: ', content)
  yield { type: 'STEP_STARTED', stepName: 'counting' }
  yield { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' }
  yield { type: 'TOOL_CALL_START', toolCallId: `call-${runId}`, toolCallName: 'wait', parentMessageId: messageId }
  for (let index = 0; !signal.aborted; index++) {
    yield { type: 'TEXT_MESSAGE_CONTENT', messageId, delta: `${index} ` }
    await new Promise((resolve) => setTimeout(resolve, 10))
  }
}

export const user = (content, id = `user-${content}`) => ({ id, role: 'user', content })

export function request(threadId, runId, messages, { script = chat, ownerId, ...more } = {}) {
  const agent = new ScriptedAgent(script)
  Object.assign(agent, { threadId, messages })
  return { threadId, ownerId, agent, input: { threadId, runId, messages, tools: [], context: [], state: {}, ...more } }
}

/** All of the events, which must be valid AG-UI. */
export const verified = (events) => lastValueFrom(events.pipe(verifyEvents(), toArray()))

export const textOf = (events) =>
  events.map(({ type, delta }) => (type === 'TEXT_MESSAGE_CONTENT' ? delta : '')).join('')

/** The real runtime, on a port of its own. */
export async function startRuntime(runner, options) {
  const runtime = new CopilotRuntime({ agents: { default: new ScriptedAgent(chat) }, runner, ...options })
  const fetch = createCopilotRuntimeHandler({ runtime, basePath: '/api' })
  const server = serve({ fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false })
  // On a busy machine, Node's five seconds can end an idle socket just as a client takes it up.
  server.keepAliveTimeout = 600_000
  await once(server, 'listening')
  const close = () => void server.close().closeAllConnections()
  return { url: `http://127.0.0.1:${server.address().port}/api`, close }
}
