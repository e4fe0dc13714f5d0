# The example bot: Rasa, its actions and the NLG server. See docs/deploying.md.
services:
  nlg:
    build: .
    environment:
      RASA_NLG_TOKEN: ${RASA_NLG_TOKEN:?set it to a long random string}
    volumes: ["./example_bot:/bot:ro"]
    read_only: true
    restart: unless-stopped

  actions:
    image: rasa/rasa-sdk:3.6.2
    volumes: ["./example_bot/actions:/app/actions:ro"]

  rasa:
    image: rasa/rasa:3.6.21
    command: [run, --model, /models/rasa.tar.gz, --endpoints, /endpoints.yml]
    environment:
      RASA_NLG_TOKEN: ${RASA_NLG_TOKEN}
      RASA_TELEMETRY_ENABLED: "false"
    volumes: ["./example_bot/models:/models:ro"]
    configs: [{source: endpoints, target: /endpoints.yml}]
    ports: ["127.0.0.1:5005:5005"]
    depends_on:
      nlg: {condition: service_healthy}
      actions: {condition: service_started}

configs:
  endpoints:
    content: |
      nlg:
        url: http://nlg:5056/nlg
        headers:
          Authorization: Bearer $${RASA_NLG_TOKEN}
      action_endpoint:
        url: http://actions:5055/webhook
