language: nl
