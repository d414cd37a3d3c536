import pg from 'pg'
import { afterAll, test } from 'vitest'
import { casesFor, fileDatabase, ODD_POOL } from './fixture.js'

const pool = new pg.Pool({ connectionString: await fileDatabase(), ...ODD_POOL })
afterAll(() => pool.end())

for (const { name, run } of casesFor(pool)) test(name, run)
