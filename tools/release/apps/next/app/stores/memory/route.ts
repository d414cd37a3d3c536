import { Journal, memoryStore } from '@journal/memory'
import { chat } from '../../../chat'

const journal = new Journal(memoryStore())

export const POST = (request: Request) => chat(journal, request)
