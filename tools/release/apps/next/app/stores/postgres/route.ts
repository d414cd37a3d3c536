import { Journal, postgresStore } from '@journal/postgres'
import { chat } from '../../../chat'

const journal = new Journal(postgresStore(process.env.DATABASE_URL))

export const POST = (request: Request) => chat(journal, request)
