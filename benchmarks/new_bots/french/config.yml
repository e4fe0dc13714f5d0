language: fr
