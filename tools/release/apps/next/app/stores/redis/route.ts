import { Journal, redisStore } from '@journal/redis'
import { chat } from '../../../chat'

const journal = new Journal(redisStore(process.env.REDIS_URL, { prefix: process.env.REDIS_PREFIX }))

export const POST = (request: Request) => chat(journal, request)
