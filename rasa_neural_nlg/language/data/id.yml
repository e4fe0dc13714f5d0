and: dan serta
or: "atau"
with: "dengan"
prepositions: >-
  antara dalam dari dekat dengan di hingga ke mulai oleh pada pukul sampai seharga sejak selama tanpa untuk
determiners: "sebuah"
copulas: adalah merupakan
pronouns: aku anda dia ia kami kamu kita saya
clause_openers: jadi jika kalau karena namun sehingga tapi tetapi yang
negations: belum bukan tak tanpa tidak
related: jv ms su
yes_no: [ya, tidak]
more: ["{rest} lainnya"]
open_ends: [atau lebih, atau kurang, atau sesudahnya, atau sebelumnya]
common: ada akan apa belum bisa ingin ini itu juga kasih lagi sedang selamat silakan sudah telah terima
