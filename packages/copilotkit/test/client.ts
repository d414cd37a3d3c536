import { ProxiedCopilotRuntimeAgent } from '@copilotkit/core'

/** CopilotKit's own client, which checks all that it gets with `verifyEvents`. */
export function clientOf(runtimeUrl, threadId, headers = {}) {
  const agent = new ProxiedCopilotRuntimeAgent({ runtimeUrl, agentId: 'default', transport: 'rest', headers })
  agent.threadId = threadId
  const events = []
  agent.subscribe({ onEvent: ({ event }) => void events.push(event) })
  return {
    agent,
    events,
    texts: () => agent.messages.filter(({ role }) => role !== 'tool').map(({ content }) => content),
    connect: () => agent.connectAgent(),
    send(content) {
      agent.addMessage({ id: crypto.randomUUID(), role: 'user', content })
      return agent.runAgent()
    },
  }
}
