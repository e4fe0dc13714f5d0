# The server alone, with no torch. Mount a Rasa project, with its trained models/nlg, at /bot.
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/nlg && /opt/nlg/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
COPY --from=build /opt/nlg /opt/nlg
ENV PATH=/opt/nlg/bin:$PATH
USER 1001
EXPOSE 5056
HEALTHCHECK --interval=10s --timeout=3s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:5056/health')"]
# It refuses to start unless RASA_NLG_TOKEN is set or --allow-no-token is added.
ENTRYPOINT ["rasa-nlg", "serve", "/bot", "--host", "0.0.0.0"]
