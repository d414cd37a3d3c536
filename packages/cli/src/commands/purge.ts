import { EXIT, Failure } from '../failure.js'
import { withJournal } from '../stores/with-journal.js'
import { count } from '../wording.js'
import { type Command, YES } from './command.js'

export const purge: Command = {
  name: 'purge',
  usage: 'STORE',
  summary: 'Remove old tombstones, and so the names of deleted threads',
  details: 'It covers the whole store, and asks first. Stale cursors and late writes still fail afterwards.',
  options: { 'older-than': { value: 'AGE', help: 'Only deletes at least this old, such as 7d. Required' }, yes: YES },
  example: 'journal purge sqlite:chat.db --older-than 7d',
  async run({ location, namespaces, terminal, confirm, value, duration }) {
    if (namespaces.length > 0) throw new Failure('USAGE', 'A purge covers the whole store. Leave out --namespace.')
    const olderThanMs = duration('older-than')
    await withJournal(location, 'read', async () => {})
    const question = `Remove the tombstones of deletes that are at least ${value('older-than')} old from ${location.label}?`
    await confirm(question)
    const result = await withJournal(location, 'write', (journal) => journal.maintenance().purge({ olderThanMs }))
    await terminal.print([result], ({ purged, remaining }) => [
      `Purged ${count(purged, 'tombstone')}.`,
      remaining > 0 && `This store cannot purge, so the names in ${count(remaining, 'tombstone')} remain.`,
    ])
    return result.remaining > 0 ? EXIT.PROBLEMS : EXIT.OK
  },
}
