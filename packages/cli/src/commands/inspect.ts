import { once } from 'node:events'
import { withJournal } from '../stores/with-journal.js'
import type { Command } from './command.js'

export const inspect: Command = {
  name: 'inspect',
  usage: 'STORE',
  summary: 'Browse a store, live, in a read-only page',
  details: 'It listens on 127.0.0.1 only. The address that it prints holds a secret, which lasts until it stops.',
  options: {
    port: { short: 'p', value: 'PORT', help: 'The port to listen on (default: any free one)' },
    'server-only': { help: 'Also show what is serverOnly, such as system prompts and the text of errors' },
  },
  example: 'journal inspect sqlite:chat.db',
  run: ({ location, namespaces, terminal, integer, flag }) =>
    withJournal(location, 'read', async (journal) => {
      const { serveInspector } = await import('../inspector/server.js')
      const port = integer('port', 65_535) ?? 0
      const options = { label: location.label, namespaces, port, showsServerOnly: flag('server-only') }
      const inspector = await serveInspector(journal, options)
      const { url } = inspector
      const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')])
      await terminal.print([{ url }], () => [
        `Inspecting ${location.label}. Open this, and stop with Ctrl+C:`,
        `  ${url}`,
      ])
      await stopped
      inspector.close()
    }),
}
