/**
 * CopilotKit's `AgentRunner`. [The guide](../copilotkit.md) shows it in a runtime.
 * @packageDocumentation
 */

export { copilotkitEvents } from './events.js'
export { JournalAgentRunner, type JournalAgentRunnerOptions } from './runner.js'
