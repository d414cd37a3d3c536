import { withJournal } from '../stores/with-journal.js'
import type { Command } from './command.js'

export const migrate: Command = {
  name: 'migrate',
  usage: 'STORE',
  summary: "Create or update a store's schema",
  details:
    'Only Postgres needs it. Any other store is set up, as its first writer would, and its settings are checked.',
  example: 'journal migrate "postgres://app@localhost/app?schema=chats"',
  async run({ location, terminal }) {
    await location.migrate?.()
    await withJournal(location, 'write', async () => {})
    await terminal.print([{ store: location.label, ready: true }], ({ store }) => [`${store} is ready.`])
  },
}
