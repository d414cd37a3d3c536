import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describeReplay } from './replay-suite.ts'

const dataDir = process.env.JOURNAL_DATA_DIR

function recordings(folder) {
  return readdirSync(join(dataDir, folder)).map((name) => {
    const lines = readFileSync(join(dataDir, folder, name), 'utf8').split('\n')
    return [name, lines.filter((line) => line.trim()).map((line) => JSON.parse(line))]
  })
}

describeReplay(['sessions', 'provider-streams'].flatMap(recordings))
