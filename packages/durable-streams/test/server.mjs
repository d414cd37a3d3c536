// Another process: a server on the given storage.
import { openJournal } from '@journal/stores'
import { startServer } from './setup.mjs'

const journal = await openJournal(JSON.parse(process.argv[2]))
await journal.ready()
process.once('disconnect', () => process.exit())
process.send((await startServer(journal)).url)
