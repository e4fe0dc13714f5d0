and: ve
or: veya
with: ile
determiners: bir bu her şu
pronouns: ben biz sen siz size sizin
clause_openers: ama ancak çünkü eğer
negations: değil hiç yok
letters: âçğıîöşûü
related: az
yes_no: [evet, hayır]
more: ["{rest} tane daha"]
open_ends: [veya daha fazla, veya daha az, veya sonrası, veya öncesi]
greetings: [merhaba]
common: daha gibi göre için kadar lütfen mı mi nasıl ne olarak sonra teşekkürler var çok önce
