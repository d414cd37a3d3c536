import { Journal, s3Store } from '@journal/s3'
import { chat } from '../../../chat'

const journal = new Journal(
  s3Store({ bucket: process.env.S3_BUCKET, client: JSON.parse(process.env.S3_CLIENT ?? '{}') }),
)

export const POST = (request: Request) => chat(journal, request)
