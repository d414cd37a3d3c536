import { Journal, sqliteStore } from '@journal/sqlite'
import { chat } from '../../../chat'

const journal = new Journal(sqliteStore(`${process.env.DATA_DIR}/journal.db`))

export const POST = (request: Request) => chat(journal, request)
