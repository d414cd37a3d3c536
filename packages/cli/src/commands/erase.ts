import { Failure } from '../failure.js'
import { viewOf } from '../keys.js'
import { recordsIn } from '../records.js'
import { withJournal } from '../stores/with-journal.js'
import { count } from '../wording.js'
import { type Command, YES } from './command.js'

export const erase: Command = {
  name: 'erase',
  usage: 'STORE',
  summary: 'Delete everything in a namespace, and in those inside it',
  details: 'It needs --namespace, and asks first. If it is interrupted, run it again.',
  options: { yes: YES },
  example: 'journal erase sqlite:chat.db --namespace acme',
  async run({ location, namespaces, terminal, confirm }) {
    if (namespaces.length === 0) throw new Failure('USAGE', 'Name the namespace to erase with --namespace.')
    let threads = 0
    await withJournal(location, 'read', async (journal) => {
      for await (const { live, threadId, derivedName } of recordsIn(journal.maintenance(), { namespaces })) {
        if (live && threadId !== '' && derivedName === undefined) threads++
      }
    })
    const what = `the namespace ${namespaces.join(' > ')} and those inside it, with ${count(threads, 'thread')}`
    await confirm(`Erase ${what}, from ${location.label}?`)
    await withJournal(location, 'write', (journal) => viewOf(journal, namespaces).erase())
    await terminal.print([{ erased: namespaces, threads }], () => [
      `Erased ${what}. Their names remain until "journal purge".`,
    ])
  },
}
