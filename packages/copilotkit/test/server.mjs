// Another process: CopilotKit's runtime on the given storage.
import { openJournal } from '@journal/stores'
import { JournalAgentRunner, startRuntime } from './setup.mjs'

const { location, leaseMs } = JSON.parse(process.argv[2])
const journal = await openJournal(location)
await journal.ready()
process.once('disconnect', () => process.exit())
process.send((await startRuntime(new JournalAgentRunner(journal, { leaseMs }))).url)
