import { fileStore, Journal } from '@journal/file'
import { chat } from '../../../chat'

const journal = new Journal(fileStore(`${process.env.DATA_DIR}/journal`))

export const POST = (request: Request) => chat(journal, request)
