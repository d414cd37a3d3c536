'use server'

import { cookies } from 'next/headers'
import { userJournal } from '../lib/journal'

export async function signIn(account: string) {
  const jar = await cookies()
  jar.set('account', account, { httpOnly: true, sameSite: 'lax' })
}

export async function renameChat(id: string, title: string) {
  await (await userJournal()).session(id).update({ title: title.slice(0, 200) })
}

export async function deleteChat(id: string) {
  await (await userJournal()).session(id).delete()
}

export async function deleteMyData() {
  await (await userJournal()).erase()
}
